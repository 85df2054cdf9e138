import type { Rect } from "../protocol/image.ts";
import type { SceneGraph } from "./scene/graph.ts";
import type { PointerModel } from "./scene/pointer-model.ts";

/** All that the harness needs of a game engine. */
export interface Engine {
  readonly scene: SceneGraph;
  readonly pointer: PointerModel;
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
  /** False for a canvas that the user has ruled out. */
  mayBeGame(canvas: unknown): boolean;
  /** Tells of each request for a canvas context, before the game gets it. */
  onContext(listener: (type: string, attributes: unknown) => void): void;
}

export type EngineAdapter = (host: EngineHost) => Engine;
