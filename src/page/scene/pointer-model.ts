import type { Point } from "../../protocol/input/actions.ts";
import type { SceneNode } from "./graph.ts";

export interface Hit {
  /** The topmost object that stops the pointer. */
  struck: SceneNode;
  /** The one that is told: `struck`, or its nearest interactive ancestor. */
  receiver: SceneNode;
}

/** How an engine routes a pointer to its objects. Points are in fractions of the canvas. */
export interface PointerModel {
  /**
   * What a press at this point of the viewport would reach, as the engine maps it: a border on the
   * canvas shifts it from what is drawn there. Asking changes nothing in the game.
   */
  hitTest(client: Point): Hit | undefined;
  /** Whether it has listeners for presses, whether or not they are switched on. */
  listens(node: SceneNode): boolean;
  /** Runs `letGo`, and keeps the engine from making clicks of the events that it sends. */
  withoutClicks(letGo: () => void): void;
  /**
   * Maps a place in the object's own rectangle, which turns with it, to the canvas: (0.5, 0.5) is
   * its centre. Undefined if it has no extent.
   */
  placesOf(node: SceneNode): ((across: number, down: number) => Point) | undefined;
  /** Its own mask and its ancestors'. */
  masksOf(node: SceneNode): SceneNode[];
  /** Whether one of those, or anything else but a cover, keeps it from being drawn at this point. */
  isCutOff(node: SceneNode, point: Point): boolean;
  /** Whether it has pixels of its own, unlike a mere group. */
  draws(node: SceneNode): boolean;
  /** Makes a test of whether something certainly opaque is drawn over one of `nodes` at a point. */
  paintedOver(nodes: readonly SceneNode[]): (node: SceneNode, point: Point) => boolean;
  /** The DOM element that the object shows instead of pixels, if it is such a one. */
  elementOf(node: SceneNode): Element | undefined;
  /** The element on which the engine listens for presses. */
  surface(): Element | undefined;
}
