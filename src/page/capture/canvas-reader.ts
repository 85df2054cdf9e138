import { CommandError } from "../../protocol/command-error.ts";
import { evaluate } from "../../protocol/commands/observe.ts";
import type { RunStatus } from "../../protocol/status.ts";
import type { Signal } from "../../util/signal.ts";
import type { Clock } from "../clock/clock.ts";
import type { Executor } from "../commands/executor.ts";
import type { Drawing } from "../graphics/drawing.ts";
import type { Canvases } from "../platform/canvases.ts";
import type { Engines } from "../scene/engines.ts";
import {
  contextLost,
  isWebGl,
  type Readback,
  readBack,
  readBackFromWorker,
  readBackLazily,
} from "./readback.ts";

/** A canvas as it was on one frame. All captures of that frame share it. */
export interface CanvasPixels {
  canvas: HTMLCanvasElement;
  repainted: boolean;
  readback: Readback;
}

interface Parts {
  clock: Clock;
  engines: Pick<Engines, "canRepaint" | "views" | "repaintsPartly" | "canvas" | "repaint" | "drew">;
  canvases: Canvases;
  drawing: Drawing;
  sceneChanged: Signal;
  executor: Pick<Executor, "starting">;
  run: { status?: RunStatus };
}

/**
 * Gives a canvas's pixels of the current frame, never stale ones and never a cleared buffer.
 *
 * The browser clears a WebGL canvas once it has shown it, so the canvas can be read only as the frame
 * that drew it ends, or if its buffer is preserved. At any other time the engine has to repaint it.
 */
export class CanvasReader {
  readonly #parts: Parts;
  readonly #latest = new Map<HTMLCanvasElement, CanvasPixels>();
  readonly #renderedOnFrame = new WeakMap<object, number>();
  /** How often a command may have changed the scene: in all, and when each canvas was last rendered. */
  #changes = 0;
  readonly #changesAtRender = new WeakMap<object, number>();
  /** The canvases that have been rendered since the last command that may have changed the scene. */
  #upToDate: WeakSet<object> | undefined;
  /** The last command since the frame that is known to edit. Most evals only look. */
  #edit: string | undefined;

  constructor(parts: Parts) {
    this.#parts = parts;
    const { clock, engines, sceneChanged } = parts;
    const forgetAll = (): void => {
      for (const canvas of this.#latest.keys()) this.#forget(canvas);
    };
    parts.executor.starting.on(({ spec, ended }) => {
      if (spec.readOnly || spec.keepsPicture || spec.name === evaluate.name) return;
      // Whoever goes to a frame wants that frame, even if the recording ends with an edit.
      if (parts.run.status?.seeking) return;
      ended.push((thrown) => {
        if (thrown === undefined) this.#edit = spec.name;
      });
    });
    clock.frames.started.on(() => {
      this.#upToDate = this.#edit = undefined;
      for (const canvas of this.#latest.keys()) if (!this.#needsCopy(canvas)) this.#forget(canvas);
    });
    engines.drew.on((canvas) => {
      this.#forget(canvas);
      this.#changesAtRender.set(canvas, this.#changes);
      this.#upToDate?.add(canvas);
      if (clock.frames.phase === "running") this.#renderedOnFrame.set(canvas, clock.frames.count);
      if (!this.#needsCopy(canvas)) return;
      queueMicrotask(() => {
        const hasPixels = canvas.width > 0 && canvas.height > 0;
        if (hasPixels && !this.#latest.has(canvas)) this.#readBack(canvas, false);
      });
    });
    sceneChanged.on(() => {
      this.#upToDate = new WeakSet();
      this.invalidate();
    });
    clock.stopping.on(() => this.#keepLastFrame());
    window.addEventListener("webglcontextlost", forgetAll, { capture: true });
  }

  /** The scene may have changed since the frame, so the next capture repaints if it can. */
  invalidate(): void {
    this.#changes++;
    for (const canvas of this.#latest.keys())
      if (this.#parts.engines.canRepaint(canvas)) this.#forget(canvas);
  }

  /** Call it as a frame ends or between frames. */
  read(canvas: HTMLCanvasElement): CanvasPixels {
    const { canvases, engines, drawing, clock } = this.#parts;
    const context = canvases.contextOf(canvas);
    if (isWebGl(context) && context.isContextLost()) throw contextLost();
    drawing.flush();
    // With no engine to tell of a redraw, the canvas may have changed at any time between frames.
    const mayHaveChanged = !engines.canRepaint(canvas) && clock.frames.phase === "between";
    const holdsPicture = this.#holdsPicture(canvas);
    const latest = this.#latest.get(canvas);
    if (latest && !(mayHaveChanged && holdsPicture)) return latest;
    if (this.#wasJustDrawn(canvas) || holdsPicture) return this.#readBack(canvas, false);
    if (engines.repaint(canvas)) return this.#readBack(canvas, true);
    if (engines.repaintsPartly(canvas) && drawing.surfaceOf(canvas))
      return this.#readBack(canvas, false);
    const message =
      "The game has not drawn this frame, and it cannot be repainted. Step a frame, then capture.";
    throw new CommandError("no_pixels", message);
  }

  /** Where the engine could not repaint this game: throws if they lack an edit, and is true if they may. */
  isStale({ canvas, repainted }: CanvasPixels): boolean {
    const isBehind = !repainted && this.#upToDate?.has(canvas) === false;
    if (!isBehind || !this.#parts.engines.repaintsPartly(canvas)) return false;
    if (this.#edit === undefined) return true;
    const message = `The picture does not show what ${this.#edit} did: the game's own code has a part in the drawing, so it cannot be repainted. Step a frame, then capture.`;
    throw new CommandError("unsupported", message);
  }

  /** Makes the draws that fast-forward has held back. */
  flush(): void {
    this.#parts.drawing.flush();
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

  /**
   * WebGPU cannot preserve a picture. If its engine cannot repaint either, each one is copied as it
   * is drawn and kept until the next, since the game may not draw again before a capture.
   */
  #needsCopy(canvas: HTMLCanvasElement): boolean {
    const { canvases, engines } = this.#parts;
    if (!("getCurrentTexture" in Object(canvases.contextOf(canvas)))) return false;
    return engines.views().some(({ view }) => view.canvas() === canvas && !view.repaint);
  }

  /** The frame that is ending drew what the canvas holds. */
  #wasJustDrawn(canvas: HTMLCanvasElement): boolean {
    const { clock, engines } = this.#parts;
    const { phase, count } = clock.frames;
    if (phase !== "ending") return false;
    return !engines.canRepaint(canvas) || this.#renderedOnFrame.get(canvas) === count;
  }

  /** The browser never clears this canvas, and what was last drawn on it still stands. */
  #holdsPicture(canvas: HTMLCanvasElement): boolean {
    const { engines, canvases, drawing } = this.#parts;
    const surface = drawing.surfaceOf(canvas);
    if (canvases.isInWorker(canvas)) return true;
    const isCurrent = (this.#changesAtRender.get(canvas) ?? 0) === this.#changes;
    const context = canvases.contextOf(canvas);
    const keeps =
      context instanceof CanvasRenderingContext2D || context instanceof ImageBitmapRenderingContext;
    if (engines.canRepaint(canvas)) return (keeps || surface?.blank === false) && isCurrent;
    return surface !== undefined || keeps;
  }

  /** Time stops on this frame, and a later capture must show it as the game drew it. */
  #keepLastFrame(): void {
    const { clock, canvases, engines } = this.#parts;
    if (clock.frames.phase !== "ending") return;
    for (const canvas of new Set([engines.canvas(), ...canvases.inUse()])) {
      if (!canvas?.width || !canvas.height || this.#latest.has(canvas)) continue;
      if (!this.#holdsPicture(canvas) && this.#wasJustDrawn(canvas)) this.#readBack(canvas, false);
    }
  }

  #readBack(canvas: HTMLCanvasElement, repainted: boolean): CanvasPixels {
    const { canvases, clock, drawing } = this.#parts;
    const context = canvases.contextOf(canvas);
    const surface = clock.repeatable ? drawing.surfaceOf(canvas) : undefined;
    const readback = canvases.isInWorker(canvas)
      ? readBackFromWorker(canvases.pictureInWorker(canvas))
      : surface && isWebGl(context)
        ? readBackLazily(context, surface.changing)
        : readBack(canvas, context);
    const pixels = { canvas, repainted, readback };
    this.#forget(canvas);
    this.#latest.set(canvas, pixels);
    return pixels;
  }

  #forget(canvas: HTMLCanvasElement): void {
    this.#latest.get(canvas)?.readback.release();
    this.#latest.delete(canvas);
  }
}
