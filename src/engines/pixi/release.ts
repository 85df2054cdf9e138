import type { Container, Matrix, PointData, Renderer } from "pixi.js";
import type { Rect } from "../../protocol/image.ts";
import type { OpacityTest } from "./opacity.ts";

/** What Pixi 7 and Pixi 8 each answer in their own way. Picking and clipping are built on it. */
export interface Release {
  isVisible(node: Container): boolean;
  draws(node: Container): boolean;
  /** Whether it has a mask or a filter. */
  hasEffects(node: Container): boolean;
  /** Whether it mixes with what is below it in any but the normal way. */
  blends(node: Container): boolean;
  /** In the screen's units, with its descendants. */
  boundsOf(node: Container, asDrawn?: boolean): Rect;
  /** Its own rectangle, and the matrix that puts that on the screen. */
  extentOf(node: Container): { rect: Rect; matrix: Matrix };
  /** The local rectangle outside which its `containsPoint` is false, unless that is the game's own. */
  hitRectOf(node: Container): Rect | undefined;
  /** Whether a mask, without its children, holds a point of the screen. */
  maskHolds(mask: Container, point: PointData): boolean;
  /** Makes a function that says where an object is opaque. It serves for one moment only. */
  opacityReader(renderer: Renderer): (node: Container) => OpacityTest | undefined;
}
