import type { Clock } from "../clock/clock.ts";
import { patchContexts2d } from "../platform/canvas2d/contexts.ts";
import type { Canvases } from "../platform/canvases.ts";
import { around, aroundSetter } from "../platform/patch.ts";
import { watchCanvasReads } from "./canvas-reads.ts";
import { Deferral2d } from "./canvas2d/deferral.ts";
import { flushAll, flushed, targets } from "./canvas2d/queue.ts";
import { repeatReducedImages } from "./canvas2d/reduced-images.ts";
import { createPreserving, hidePreserving } from "./preserved-buffer.ts";
import { flushBeforeShowing } from "./showing.ts";
import type { Gl } from "./webgl/gl.ts";
import { patchWebGl } from "./webgl/patch-webgl.ts";
import { concernsSurface, Surface } from "./webgl/surface.ts";

interface Parts {
  clock: Clock;
  canvases: Canvases;
  options: { unwatched?: boolean };
  /** Whether the context that is being made belongs to an engine that can repaint on demand. */
  willRepaint(): boolean;
}

/**
 * Keeps WebGL canvases readable between frames, and fast-forwards them (see `call-queue.ts`). This
 * file gives each such canvas a `Surface`, and flushes it before anything can see its pixels. It
 * does the same for 2D canvases, whose queues are in `canvas2d/`.
 */
export class Drawing {
  readonly #surfaces = new WeakMap<object, Surface>();
  /** Held weakly, so that a discarded context can be collected. */
  readonly #all = new Set<WeakRef<Surface>>();
  readonly #forced = new Map<string, number>();

  constructor(parts: Parts) {
    const { clock } = parts;
    patchWebGl(clock.fastForwards ? () => true : concernsSurface);
    this.#preserveDrawingBuffers(parts);
    for (const side of ["width", "height"] as const) {
      aroundSetter<HTMLCanvasElement>(HTMLCanvasElement.prototype, side, (set, canvas, size) => {
        this.surfaceOf(canvas)?.beforeResize(size !== canvas[side]);
        set();
      });
    }
    clock.frames.closing.on(() => this.#each((surface) => surface.frameEnded()));
    const beforeRead = (source: unknown, reader: string): void => {
      this.surfaceOf(source)?.flush(reader);
      targets.get(source as object)?.queue?.flush(reader);
    };
    if (clock.repeatable) repeatReducedImages();
    patchContexts2d(clock.fastForwards ? new Deferral2d(clock, beforeRead) : undefined);
    if (!clock.fastForwards) return;
    flushed.on((cause) => this.#noteForced(clock, cause));
    if (!parts.options.unwatched) flushBeforeShowing(clock, () => this.flush());
    this.#flushBeforeChanges();
    watchCanvasReads(beforeRead);
  }

  /** Makes the draws that have been put off. */
  flush(): void {
    this.#each((surface) => surface.flush());
    flushAll();
  }

  /** How often each thing that the game does has made it draw in the middle of a run. */
  forcedDraws(): { cause: string; count: number }[] {
    return [...this.#forced]
      .map(([cause, count]) => ({ cause, count }))
      .sort((a, b) => b.count - a.count);
  }

  /** Undefined for anything but a canvas whose drawing buffer we have had preserved. */
  surfaceOf(canvas: unknown): Surface | undefined {
    return this.#surfaces.get(canvas as object);
  }

  #preserveDrawingBuffers({ clock, canvases, willRepaint }: Parts): void {
    const mayDefer = (): boolean => clock.fastForwards && clock.stepping;
    const forced = (cause: string): void => this.#noteForced(clock, cause);
    const isPlain2dCanvas = (source: unknown): source is HTMLCanvasElement => {
      const context = canvases.contextOf(source as HTMLCanvasElement);
      if (!(context instanceof CanvasRenderingContext2D)) return false;
      const { colorSpace, colorType = "unorm8" } = Object(context.getContextAttributes());
      return colorSpace === "srgb" && colorType === "unorm8";
    };
    canvases.createContext = (canvas, type, attributes, create): unknown => {
      // In real time, repainting spares the game the cost of preserving.
      const repaints = !clock.repeatable && willRepaint();
      if (!type.includes("webgl") || repaints || canvases.contextOf(canvas))
        return create(attributes);
      const { gl, gamePreserves } = createPreserving(attributes, create);
      if (!gl) return gl;
      const surface = new Surface(gl, gamePreserves, { mayDefer, forced, isPlain2dCanvas });
      this.#surfaces.set(canvas, surface);
      this.#all.add(new WeakRef(surface));
      return gl;
    };
    hidePreserving((gl) => this.surfaceOf(gl.canvas));
  }

  #noteForced(clock: Clock, cause: string): void {
    if (clock.stepping) this.#forced.set(cause, (this.#forced.get(cause) ?? 0) + 1);
  }

  #each(visit: (surface: Surface) => void): void {
    for (const reference of this.#all) {
      const surface = reference.deref();
      if (surface) visit(surface);
      else this.#all.delete(reference);
    }
  }

  /** These change what a queued call would do, without being WebGL calls themselves. */
  #flushBeforeChanges(): void {
    for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
      for (const name of ["drawingBufferColorSpace", "unpackColorSpace"] as const) {
        aroundSetter<Gl>(prototype, name, (set, gl, value) => {
          if (value !== gl[name]) this.surfaceOf(gl.canvas)?.flush(name);
          set();
        });
      }
    }
    for (const name of ["setAttribute", "removeAttribute"]) {
      around(Element.prototype, name, (call, element, [attribute]) => {
        const surface = this.surfaceOf(element);
        if (surface && /^(width|height)$/i.test(String(attribute))) surface.beforeResize(true);
        return call();
      });
    }
    around(HTMLCanvasElement.prototype, "captureStream", (call, canvas) => {
      this.surfaceOf(canvas)?.startStreaming();
      return call();
    });
  }
}
