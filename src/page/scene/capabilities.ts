/** The larger optional parts of an engine adapter. See `adapter.ts` for the core and the units. */
import type { AnyClass } from "../../protocol/game-api.ts";
import type { Point } from "../../protocol/input/actions.ts";

export interface Hit<Item = object> {
  /** The topmost object that stops the pointer. */
  struck: Item;
  /** The one that is told: `struck`, or its nearest interactive ancestor. */
  receiver: Item;
  /** No object stops the pointer, but the game hears of a press anywhere. Both are then the root. */
  anywhere?: boolean;
  /** Where the game casts its own rays: all that the ray meets up to `struck`. Any may get the press. */
  reached?: readonly Item[];
}

/** Maps a place in an object's rectangle to the canvas. (0.5, 0.5) is its centre. */
export type PlaceMap = (across: number, down: number) => Point;

/** How the engine routes a pointer to its objects. */
export interface Picking<Item = object> {
  /**
   * Makes a test of what a press would reach, which changes nothing in the game. It is used only
   * while the scene stands still, perhaps for thousands of points. Those are in the viewport, to be
   * mapped as the engine maps a real event.
   */
  hitTester(): (client: Point) => Hit<Item> | undefined;
  /** A sentence on what to check when an object takes no presses. */
  readonly advice?: string;
  /** Whether it has listeners for presses, even if they are switched off. */
  listens?(node: Item): boolean;
  /** The element on which the engine listens. Default: its canvas. */
  surface?(): Element | undefined;
  /** The DOM element that the object shows instead of pixels, if it is such an object. */
  elementOf?(node: Item): Element | undefined;
  /** Runs `release`, and keeps the engine from making clicks of the events that it sends. */
  withoutClicks?(release: () => void): void;
}

export interface CoverTest<Item = object> {
  isCovered(node: Item, point: Point): boolean;
}

/** Which parts of an object's box really show it. */
export interface Clipping<Item = object> {
  /** Its own rectangle, which turns with it. Undefined if it has no extent. Default: its box. */
  placesOf?(node: Item): PlaceMap | undefined;
  /** Whether a mask, a camera or culling keeps it from being drawn at this point. */
  isCutOff?(node: Item, point: Point): boolean;
  /** Those of `points` at which it is really drawn, and then some others, for an object of any shape. */
  pointsOn?(node: Item, points: Point[]): Iterable<Point>;
  /** Its masks and its ancestors'. Their centres are tried when all other points are cut off. */
  masksOf?(node: Item): Item[];
  /** Makes a test of whether something certainly opaque is drawn over one of `nodes` at a point. */
  paintedOver?(nodes: readonly Item[]): CoverTest<Item>;
}

/** How the harness changes the engine's tree. Members can be set without it. */
export interface Editing<Item = object> {
  isNodeClass(type: AnyClass): boolean;
  /** An empty group, of the same engine as `sibling`. */
  createGroup(sibling: Item): Item;
  /** An instance of one of the game's classes, to go into `parent`. Default: made with no arguments. */
  construct?(type: AnyClass, parent: Item): Item;
  setLabel(node: Item, label: string): void;
  canHoldChildren(node: Item): boolean;
  /** Why it cannot go into `parent`, or with none be deleted. It goes on from the node's name. */
  whyNotMoved?(node: Item, parent: Item | undefined): string | undefined;
  /** Makes the node the parent's last child. */
  append(node: Item, parent: Item, staysOnScreen: boolean): void;
  detach(node: Item): void;
  /** Returns a way to put back all that `append` with these parameters, or `detach`, changes. */
  rememberPlace(node: Item, parent: Item | undefined, staysOnScreen: boolean): () => void;
  /** Returns a way to put back what else a write to `member`, or to a part of it, changes. */
  rememberSideEffects?(node: Item, member: string): () => void;
  /** Makes a change to the node show, where an ancestor is drawn from a cache. */
  refresh?(node: Item): void;
  /** The engine's bookkeeping, which is not listed and not written. */
  isInternal?(member: string, node: Item): boolean;
  /** What one of the engine's own members takes. `path` leads to it from the node, and it holds `held`. */
  ruleFor?(node: Item, path: readonly string[], held: unknown): ValueRule | undefined;
}

export interface ValueRule {
  /** Completes "It takes …". */
  expected: string;
  accepts(value: unknown): boolean;
}
