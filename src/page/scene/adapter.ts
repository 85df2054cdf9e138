/**
 * The contract between the harness and a game engine.
 *
 * An adapter is installed before any game code runs. It returns a `NodeReader`, which reads the
 * engine's objects, and hands the host a `View` for each canvas on which it finds the engine drawing.
 * Whatever is optional may be left out: the harness then does without, or fails with `unsupported`.
 * Reading must never change the game. If an adapter throws, the question fails with `unsupported`.
 *
 * Boxes and points are in fractions of the view's canvas, from its top left.
 */
import type { Rect } from "../../protocol/image.ts";
import type { Point } from "../../protocol/input/actions.ts";
import type { Clipping, Editing, Picking } from "./capabilities.ts";

/** A display object. Only its adapter knows what is inside. */
export type SceneNode = object;

export interface EngineAdapter<Item extends SceneNode = SceneNode> {
  /** For messages, such as `three.js`. */
  readonly name: string;
  install(host: EngineHost<Item>): NodeReader<Item>;
}

export interface NodeReader<Item extends SceneNode = SceneNode> {
  /** Asked of any object in the game. */
  isNode(value: object): boolean;
  parent(node: Item): Item | null | undefined;
  /** From the back to the front. */
  children(node: Item): readonly Item[];
  /** The engine's own type names, most specific first. The same for all of a class, even if minified. */
  types(node: Item): readonly string[];
  /** Its own flag. An ancestor may still hide it. */
  isVisible(node: Item): boolean;
  /** Whether it has pixels of its own, unlike a group. */
  draws(node: Item): boolean;

  /** Leave out a kind of name that cannot be read, so that a target by it is not taken for absent. */
  label?(node: Item): string | undefined;
  /** What a text object shows, without markup. Undefined for any other object. */
  text?(node: Item): string | undefined;
  /** Its games keep most of their texts in the DOM, so a target's text is sought there as freely. */
  readonly usesDomText?: boolean;
  /** Most specific first: an alias, a frame's name, a URL. */
  textureNames?(node: Item): readonly string[];
  /** Whether it may show this text in a form that `text` cannot read, such as in its texture. */
  mayShowText?(node: Item, text: string): boolean;
  /** The engine's own number for it. Default: the harness counts. */
  id?(node: Item): number;
  /** From 0 to 1, with whatever it inherits. Default: 1. */
  opacity?(node: Item): number;
  /** It takes pointer events, though something may cover it. Goes with the view's `picking`. */
  isInteractive?(node: Item): boolean;
  /** Asked of any object in the game, since textures can be destroyed too. */
  isDestroyed?(value: object): boolean;
  /** The node behind a Proxy, for engines whose games make their state reactive. */
  unwrap?(node: Item): Item;
  readonly editing?: Editing<Item>;
}

/** What a target asks for. `type` is empty if it names a field of the game's. */
export interface Sought {
  text?: string;
  texture?: string;
  type?: string;
  /** An engine has the game's objects, so a 2D canvas is only a HUD, a map or a backdrop. */
  isBesideEngine?: boolean;
}

/** One renderer and its canvas. */
export interface View<Item extends SceneNode = SceneNode> {
  /** The engine, its version and its back end, such as `pixi 8.23.0 webgl`. */
  describe(): string;
  /** The element that it draws in. Undefined if that is none, as for an `OffscreenCanvas`. */
  canvas(): HTMLElement | undefined;
  /** The roots of what it draws. The first is its stage. */
  trees(): readonly Item[];
  /** The box around it and its descendants as of now, or with `asDrawn` as last rendered. */
  bounds(node: Item, asDrawn?: boolean): Rect;

  /** The game is ready one frame after the page has loaded, whether or not this has rendered. */
  readonly readyByLoad?: boolean;
  /** The part of the viewport in fractions of which its boxes count. Default: its canvas. */
  area?(): Rect;
  /** Its own verdict on a press at a point of the viewport, in place of all other checks: a sentence. */
  whyMissed?(node: Item, client: Point): string | undefined;
  /**
   * It can repaint only some pictures, and the others are captured as the game drew them. The game's
   * canvas is then the page's largest, as for a view that cannot repaint.
   */
  readonly repaintsPartly?: boolean;
  /** Why it may show this without any node matching, as sentences. Any words hold the empty text. */
  whyBlind?(sought: Sought): string | undefined;
  /** For checkpoints, where `trees` is costly: some numbers and texts that say what it last drew. */
  digest?(): Iterable<unknown>;
  /** Built-in roots for member paths, such as `app`. */
  roots?(): Readonly<Record<string, unknown>>;
  /** Without it, a press goes to the front box at its point. */
  readonly picking?: Picking<Item>;
  /** Orders those boxes where the tree does not. The greater is in front. */
  drawOrder?(node: Item): number;
  readonly clipping?: Clipping<Item>;
  /** Draws the screen again without running any of the game's callbacks. False if it cannot now. */
  repaint?(): boolean;
  /** Draws `area` of its trees off screen, about `width` pixels wide. The area may exceed the canvas. */
  drawArea?(area: Rect, width: number): CanvasImageSource;
}

export interface EngineHost<Item extends SceneNode = SceneNode> {
  /** The game is not ready until its main view has rendered, so add one only when that is coming. */
  addView(view: View<Item>): void;
  removeView(view: View<Item>): void;
  /** Offers a view for each shown canvas that has none. It is asked on each question to the scene. */
  readLeftovers(
    viewOf: (canvas: HTMLCanvasElement, context: unknown) => View<Item> | undefined,
  ): void;
  /** Call it right after the view has rendered to the screen. Waits look at the game then. */
  rendered(view: View<Item>): void;
  /** The number of the frame that is running or ran last. */
  frame(): number;
  /** While a renderer that can `repaint` is on its way, the game is not ready and stepped time holds. */
  setStarting(isStarting: boolean): void;
  /** Wrap all that runs inside the game's own calls. A throw then retires the adapter, not the game. */
  guard<Given extends unknown[]>(listener: (...given: Given) => void): (...given: Given) => void;

  // The listeners of these three are guarded already.
  /** Tells of each request for a canvas context, before the game gets it. */
  onContext(listener: (type: string, attributes: unknown, canvas: HTMLCanvasElement) => void): void;
  /** A last resort: tells of any object that is first given this property, until the game is found. */
  onAssign<Subject>(name: string, listener: (subject: Subject) => void): void;
  /** The same for any object that is asked for the property and lacks it. */
  onRead<Subject>(name: string, listener: (subject: Subject) => void): void;

  /** For `mayShowText`. It knows by itself what was written on each 2D canvas. */
  readonly paintedText: {
    add(image: object, text: string): void;
    mayHold(image: unknown, text: string): boolean;
  };
}
