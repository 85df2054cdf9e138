import type { Point } from "../../protocol/input/actions.ts";
import type { SceneNode } from "../scene/graph.ts";

export interface Hit {
  /** The topmost object that stops the pointer. */
  struck: SceneNode;
  /** The one that is told: `struck`, or its nearest interactive ancestor. */
  receiver: SceneNode;
}

/** How an engine routes a pointer to its objects. Points are in fractions of the canvas. */
export interface PointerModel {
  /** What a press would reach. Asking changes nothing in the game. */
  hitTest(point: Point): Hit | undefined;
  /**
   * Maps a place in the object's own rectangle, which turns with it, to the canvas: (0.5, 0.5) is
   * its centre. Undefined if it has no extent.
   */
  placesOf(node: SceneNode): ((across: number, down: number) => Point) | undefined;
  /** Its own mask and its ancestors'. */
  masksOf(node: SceneNode): SceneNode[];
  /** Whether one of those cuts the object off at this point. */
  isMasked(node: SceneNode, point: Point): boolean;
  /** Whether it has pixels of its own, unlike a mere group. */
  draws(node: SceneNode): boolean;
  /** The element on which the engine listens for presses. */
  surface(): Element | undefined;
}
