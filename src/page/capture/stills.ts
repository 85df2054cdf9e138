import { CommandError } from "../../protocol/command-error.ts";
import type { Size } from "../../protocol/image.ts";
import type { Runtime } from "../runtime.ts";
import { contextLost, type Grab, grab, grabAtRest, isWebGl } from "./grab.ts";

/** The canvas as it was on one frame. All captures of that frame share it. */
export interface Still extends Size {
  frame: number;
  canvas: HTMLCanvasElement;
  repainted: boolean;
  pixels: Grab;
}

/** Gives the pixels of the current frame, never stale ones and never a cleared buffer. */
export class Stills {
  readonly #runtime: Runtime;
  #still: Still | undefined;
  #renderedOnFrame = 0;
  /** A command may have changed the scene since the game last rendered it. */
  #changed = false;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    const { clock, rendered, sceneChanged } = runtime;
    clock.frames.started.on(() => this.#drop());
    rendered.on(() => {
      this.#drop();
      this.#changed = false;
      if (clock.frames.phase === "running") this.#renderedOnFrame = clock.frames.count;
    });
    sceneChanged.on(() => this.invalidate());
    clock.stopping.on(() => this.#keep());
    window.addEventListener("webglcontextlost", () => this.#drop(), { capture: true });
  }

  /** The scene may have changed since the frame, so the next capture repaints if it can. */
  invalidate(): void {
    this.#changed = true;
    if (this.#runtime.engine.describe()) this.#drop();
  }

  /** Call it as a frame ends or between frames. */
  take(): Still {
    const { canvases, engine, drawing, clock } = this.#runtime;
    const canvas = this.canvas();
    if (!canvas || canvas.width === 0 || canvas.height === 0) {
      throw new CommandError("no_canvas", "The page has no canvas that the game draws on.");
    }
    const context = canvases.contextOf(canvas);
    if (isWebGl(context) && context.isContextLost()) throw contextLost();
    drawing.flush();
    // With no engine to tell of a redraw, the canvas may have changed at any time between frames.
    const mayHaveChanged = !engine.describe() && clock.frames.phase === "between";
    const holdsPicture = this.#holdsPicture(canvas);
    if (this.#still?.canvas === canvas && !(mayHaveChanged && holdsPicture)) return this.#still;
    if (this.#isFresh() || holdsPicture) return this.#grab(canvas, false);
    this.#drop();
    if (engine.repaint()) return this.#grab(canvas, true);
    const message =
      "The game has not drawn this frame, and it cannot be repainted. Step a frame, then capture.";
    throw new CommandError("no_pixels", message);
  }

  canvas(): HTMLCanvasElement | undefined {
    return this.#runtime.engine.canvas() ?? this.#runtime.canvases.largest();
  }

  /** The frame that is ending drew what the canvas holds. */
  #isFresh(): boolean {
    const { clock, engine } = this.#runtime;
    const { phase, count } = clock.frames;
    return phase === "ending" && (!engine.describe() || this.#renderedOnFrame === count);
  }

  /** The browser never clears this canvas, and what was last drawn on it still stands. */
  #holdsPicture(canvas: HTMLCanvasElement): boolean {
    const { engine, canvases, drawing } = this.#runtime;
    const surface = drawing.surfaceOf(canvas);
    if (engine.describe()) return surface?.blank === false && !this.#changed;
    return surface !== undefined || canvases.contextOf(canvas) instanceof CanvasRenderingContext2D;
  }

  #keep(): void {
    const canvas = this.#still || !this.#isFresh() ? undefined : this.canvas();
    if (canvas?.width && canvas.height && !this.#holdsPicture(canvas)) this.#grab(canvas, false);
  }

  #grab(canvas: HTMLCanvasElement, repainted: boolean): Still {
    const { canvases, clock, drawing } = this.#runtime;
    const { width, height } = canvas;
    const context = canvases.contextOf(canvas);
    const surface = clock.name === "stepped" ? drawing.surfaceOf(canvas) : undefined;
    const pixels =
      surface && isWebGl(context) ? grabAtRest(context, surface.changing) : grab(canvas, context);
    this.#drop();
    this.#still = { frame: clock.frames.count, canvas, width, height, repainted, pixels };
    return this.#still;
  }

  #drop(): void {
    this.#still?.pixels.release();
    this.#still = undefined;
  }
}
