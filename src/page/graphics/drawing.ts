import type { Clock } from "../clock/clock.ts";
import type { Canvases } from "../platform/canvases.ts";
import { requestAnimationFrame } from "../platform/natives.ts";
import { around, aroundSetter } from "../platform/patch.ts";
import { type DrawPolicy, Surface } from "./surface.ts";

/**
 * Keeps WebGL canvases readable between frames, and fast-forwards them: while frames are stepped,
 * draws are put off, and those of a picture that is replaced before anyone looks are never made.
 * Whatever could see the pixels makes the draws first, so the result is the same.
 */
export class Drawing {
  readonly #surfaces = new WeakMap<object, Surface>();
  /** Those that have been used, held weakly so that a discarded context can be collected. */
  readonly #all = new Set<WeakRef<Surface>>();

  constructor(runtime: { clock: Clock; canvases: Canvases; engines: { isStarting(): boolean } }) {
    const { clock, engines, canvases } = runtime;
    const stepped = clock.repeatable;
    const policy: DrawPolicy | undefined = clock.fastForwards
      ? { lazy: () => clock.stepping, scratch: () => false }
      : undefined;

    canvases.createContext = (canvas, type, attributes, create): unknown => {
      // In real time an engine repaints on demand, which spares its game the cost of preserving.
      const repaints = !stepped && engines.isStarting();
      if (!type.includes("webgl") || repaints || canvases.contextOf(canvas)) {
        return create(attributes);
      }
      const asked = Object(attributes) as WebGLContextAttributes;
      const gl = create({ ...asked, preserveDrawingBuffer: true }) as WebGLRenderingContext | null;
      if (gl) this.#adopt(gl, Boolean(asked.preserveDrawingBuffer), policy);
      return gl;
    };
    for (const side of ["width", "height"]) {
      aroundSetter<object>(HTMLCanvasElement.prototype, side, (set, canvas) => {
        const surface = this.#surfaces.get(canvas);
        surface?.changing.emit();
        surface?.queue.flush();
        if (surface) surface.blank = true;
        set();
      });
    }
    clock.frames.closing.on(() => this.#each((surface) => surface.frameEnded()));
    if (!policy) return;
    this.#flushBeforeShowing(clock);
    this.#flushBeforeReads();
  }

  /** Makes the draws that have been put off. */
  flush(): void {
    this.#each((surface) => surface.queue.flush());
  }

  /** Undefined for a canvas that is not in our hands. */
  surfaceOf(canvas: HTMLCanvasElement): Surface | undefined {
    return this.#surfaces.get(canvas);
  }

  #adopt(gl: WebGLRenderingContext, preserves: boolean, policy: DrawPolicy | undefined): void {
    const surface = new Surface(gl, preserves, policy);
    this.#surfaces.set(gl.canvas, surface);
    this.#all.add(new WeakRef(surface));
    around(gl, "getContextAttributes", (call) => {
      const attributes = call();
      return attributes && { ...attributes, preserveDrawingBuffer: preserves };
    });
  }

  #each(visit: (surface: Surface) => void): void {
    for (const reference of this.#all) {
      const surface = reference.deref();
      if (surface) visit(surface);
      else this.#all.delete(reference);
    }
  }

  /** The browser shows nothing without a frame callback first, so several short runs share one draw. */
  #flushBeforeShowing(clock: Clock): void {
    let requested = false;
    clock.stopping.on(() => {
      if (requested) return;
      requested = true;
      requestAnimationFrame(() => {
        requested = false;
        if (!clock.stepping) this.flush();
      });
    });
  }

  #flushBeforeReads(): void {
    const flush = (canvas: unknown): void => this.#surfaces.get(canvas as object)?.queue.flush();
    const readers: [object | undefined, string[]][] = [
      [HTMLCanvasElement.prototype, ["toDataURL", "toBlob"]],
      [CanvasRenderingContext2D.prototype, ["drawImage", "createPattern"]],
      [OffscreenCanvasRenderingContext2D.prototype, ["drawImage", "createPattern"]],
      [WebGLRenderingContext.prototype, ["texImage2D", "texSubImage2D"]],
      [WebGL2RenderingContext.prototype, ["texImage2D", "texSubImage2D", "texSubImage3D"]],
      [globalThis, ["createImageBitmap"]],
    ];
    for (const [owner, names] of readers) {
      for (const name of names) {
        around(owner, name, (call, self, parameters) => {
          for (const source of [self, parameters[0], parameters.at(-1)]) flush(source);
          return call();
        });
      }
    }
  }
}
