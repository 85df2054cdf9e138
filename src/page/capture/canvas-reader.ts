import { CommandError } from "../../protocol/command-error.ts";
import type { Size } from "../../protocol/image.ts";
import type { Signal } from "../../util/signal.ts";
import type { Clock } from "../clock/clock.ts";
import type { Drawing } from "../graphics/drawing.ts";
import type { Canvases } from "../platform/canvases.ts";
import type { Engines } from "../scene/engines.ts";
import { contextLost, isWebGl, type Readback, readBack, readBackLazily } from "./readback.ts";

/** The canvas as it was on one frame. All captures of that frame share it. */
export interface FramePixels extends Size {
  frame: number;
  canvas: HTMLCanvasElement;
  repainted: boolean;
  readback: Readback;
}

interface Parts {
  clock: Clock;
  engines: Pick<Engines, "canRepaint" | "canvas" | "repaint">;
  canvases: Canvases;
  drawing: Drawing;
  rendered: Signal;
  sceneChanged: Signal;
}

/**
 * Gives the pixels of the current frame, never stale ones and never a cleared buffer.
 *
 * The browser clears a WebGL canvas once it has shown it, so the canvas can be read only as the frame
 * that drew it ends, or if its buffer is preserved. At any other time the engine has to repaint it.
 */
export class CanvasReader {
  readonly #parts: Parts;
  #latest: FramePixels | undefined;
  #renderedOnFrame = 0;
  /** A command may have changed the scene since the game last rendered it. */
  #sceneChanged = false;

  constructor(parts: Parts) {
    this.#parts = parts;
    const { clock, rendered, sceneChanged } = parts;
    clock.frames.started.on(() => this.#forget());
    rendered.on(() => {
      this.#forget();
      this.#sceneChanged = false;
      if (clock.frames.phase === "running") this.#renderedOnFrame = clock.frames.count;
    });
    sceneChanged.on(() => this.invalidate());
    clock.stopping.on(() => this.#keepLastFrame());
    window.addEventListener("webglcontextlost", () => this.#forget(), { capture: true });
  }

  /** The scene may have changed since the frame, so the next capture repaints if it can. */
  invalidate(): void {
    this.#sceneChanged = true;
    if (this.#parts.engines.canRepaint()) this.#forget();
  }

  /** Call it as a frame ends or between frames. */
  read(): FramePixels {
    const { canvases, engines, drawing, clock } = this.#parts;
    const canvas = this.canvas();
    if (!canvas || canvas.width === 0 || canvas.height === 0) {
      throw new CommandError("no_canvas", "The page has no canvas that the game draws on.");
    }
    const context = canvases.contextOf(canvas);
    if (isWebGl(context) && context.isContextLost()) throw contextLost();
    drawing.flush();
    // With no engine to tell of a redraw, the canvas may have changed at any time between frames.
    const mayHaveChanged = !engines.canRepaint() && clock.frames.phase === "between";
    const holdsPicture = this.#holdsPicture(canvas);
    if (this.#latest?.canvas === canvas && !(mayHaveChanged && holdsPicture)) return this.#latest;
    if (this.#wasJustDrawn() || holdsPicture) return this.#readBack(canvas, false);
    this.#forget();
    if (engines.repaint()) return this.#readBack(canvas, true);
    const message =
      "The game has not drawn this frame, and it cannot be repainted. Step a frame, then capture.";
    throw new CommandError("no_pixels", message);
  }

  canvas(): HTMLCanvasElement | undefined {
    return this.#parts.engines.canvas();
  }

  /** Whether this canvas would read as blank now, though the page shows a picture on it. */
  isCleared(canvas: HTMLCanvasElement): boolean {
    const { canvases, clock, drawing } = this.#parts;
    const context = canvases.contextOf(canvas);
    return (
      isWebGl(context) &&
      !context.getContextAttributes()?.preserveDrawingBuffer &&
      clock.frames.phase === "between" &&
      drawing.surfaceOf(canvas)?.blank !== false
    );
  }

  /** The frame that is ending drew what the canvas holds. */
  #wasJustDrawn(): boolean {
    const { clock, engines } = this.#parts;
    const { phase, count } = clock.frames;
    return phase === "ending" && (!engines.canRepaint() || this.#renderedOnFrame === count);
  }

  /** The browser never clears this canvas, and what was last drawn on it still stands. */
  #holdsPicture(canvas: HTMLCanvasElement): boolean {
    const { engines, canvases, drawing } = this.#parts;
    const surface = drawing.surfaceOf(canvas);
    if (engines.canRepaint()) return surface?.blank === false && !this.#sceneChanged;
    return surface !== undefined || canvases.contextOf(canvas) instanceof CanvasRenderingContext2D;
  }

  /** Time stops on this frame, and a later capture must show it as the game drew it. */
  #keepLastFrame(): void {
    const canvas = this.#latest || !this.#wasJustDrawn() ? undefined : this.canvas();
    if (canvas?.width && canvas.height && !this.#holdsPicture(canvas))
      this.#readBack(canvas, false);
  }

  #readBack(canvas: HTMLCanvasElement, repainted: boolean): FramePixels {
    const { canvases, clock, drawing } = this.#parts;
    const { width, height } = canvas;
    const context = canvases.contextOf(canvas);
    const surface = clock.repeatable ? drawing.surfaceOf(canvas) : undefined;
    const readback =
      surface && isWebGl(context)
        ? readBackLazily(context, surface.changing)
        : readBack(canvas, context);
    this.#forget();
    this.#latest = { frame: clock.frames.count, canvas, width, height, repainted, readback };
    return this.#latest;
  }

  #forget(): void {
    this.#latest?.readback.release();
    this.#latest = undefined;
  }
}
