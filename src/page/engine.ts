import type { Rect } from "../protocol/image.ts";

/** A display object. Only the adapter knows what is inside. */
export type SceneNode = object;

/** How the harness reads an engine's scene graph. */
export interface SceneGraph {
  /** Undefined until the game has a renderer with something to draw. */
  stage(): SceneNode | undefined;
  isNode(value: unknown): value is SceneNode;
  isDestroyed(value: object): boolean;
  id(node: SceneNode): number;
  parent(node: SceneNode): SceneNode | undefined;
  children(node: SceneNode): readonly SceneNode[];
  label(node: SceneNode): string | undefined;
  /** The engine's own type names for it, most specific first. They survive minification. */
  types(node: SceneNode): readonly string[];
  /** The URL and aliases of its texture. */
  textureNames(node: SceneNode): readonly string[];
  /** Its own flag; an ancestor may still hide it. */
  isVisible(node: SceneNode): boolean;
  /** In fractions of the canvas's width and height, from its top left. */
  bounds(node: SceneNode): Rect;
}

/** All that the harness needs of a game engine. */
export interface Engine {
  readonly scene: SceneGraph;
  /** The engine, its version and its back end. Undefined while the page has no renderer. */
  describe(): string | undefined;
  /** True from the first sign of a renderer until it can draw. */
  isStarting(): boolean;
  canvas(): HTMLCanvasElement | undefined;
  /** Built-in roots for member paths. */
  roots(): Readonly<Record<string, unknown>>;
  /** Draws the screen again without running any of the game's callbacks. False if it cannot. */
  repaint(): boolean;
  /** Draws `area` (as in `bounds`) of the stage off screen, about `width` pixels wide. */
  drawArea(area: Rect, width: number): CanvasImageSource;
}

/** What the harness gives an adapter. */
export interface EngineHost {
  /** To be called right after the game has rendered its stage to the screen. */
  rendered(): void;
  /** Tells of each request for a canvas context, before the game gets it. */
  onContext(listener: (type: string, attributes: unknown) => void): void;
}

export type EngineAdapter = (host: EngineHost) => Engine;
