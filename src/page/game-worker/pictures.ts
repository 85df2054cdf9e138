import { createPreserving, hidePreserving } from "../graphics/preserved-buffer.ts";
import type { Gl } from "../graphics/webgl/gl.ts";
import { patchWebGl } from "../graphics/webgl/patch-webgl.ts";
import { concernsSurface, Surface } from "../graphics/webgl/surface.ts";
import { around } from "../platform/patch.ts";
import { painted } from "../platform/renders.ts";

/** The canvases that the page has handed to this worker. Each keeps its picture until it is drawn on. */
export class Pictures {
  readonly #canvases: OffscreenCanvas[] = [];
  readonly #withContext = new WeakSet<OffscreenCanvas>();
  readonly #surfaces = new Map<Gl, Surface>();
  #sizes = "";
  #frame = 0;

  constructor() {
    patchWebGl(concernsSurface);
    hidePreserving((gl) => this.#surfaces.get(gl));
    around<OffscreenCanvas>(OffscreenCanvas.prototype, "getContext", (call, canvas, given) => {
      if (!this.#canvases.includes(canvas) || this.#withContext.has(canvas)) return call();
      const create = (attributes: unknown): unknown => {
        given[1] = attributes;
        return call();
      };
      const context = String(given[0]).includes("webgl")
        ? this.#createPreserving(given[1], create)
        : call();
      if (context) this.#withContext.add(canvas);
      return context;
    });
  }

  adopt(transferred: Transferable[]): void {
    const unchanged = this.#sizes === this.#currentSizes();
    this.#canvases.push(...transferred.filter((item) => item instanceof OffscreenCanvas));
    if (unchanged) this.#sizes = this.#currentSizes();
  }

  /** A new size changes the page's layout once it is shown, so that must happen on this frame. */
  endRun(): Promise<unknown> | undefined {
    const [before, sizes] = [this.#sizes, this.#currentSizes()];
    this.#sizes = sizes;
    return sizes === before ? undefined : painted();
  }

  /** Between two frames the browser would show the picture, and clear it before the next draw. */
  beginRun(frame: number): void {
    if (frame === this.#frame) return;
    this.#frame = frame;
    for (const surface of this.#surfaces.values()) surface.frameEnded();
  }

  /** Gives nothing for a canvas that has been passed on, or has lost its context. */
  async take(index: number): Promise<ImageBitmap | undefined> {
    const canvas = this.#canvases[index];
    if (!canvas?.width || !canvas.height) return undefined;
    const isBlank = !this.#withContext.has(canvas);
    return createImageBitmap(isBlank ? new ImageData(canvas.width, canvas.height) : canvas).catch(
      () => undefined,
    );
  }

  #currentSizes(): string {
    return this.#canvases.map(({ width, height }) => `${width}x${height}`).join();
  }

  /** The page's `Drawing` does the same for its own canvases, and fast-forwards them too. */
  #createPreserving(attributes: unknown, create: (attributes: unknown) => unknown): Gl | null {
    const { gl, gamePreserves } = createPreserving(attributes, create);
    if (!gl) return gl;
    const surface = new Surface(gl, gamePreserves, {
      mayDefer: () => false,
      forced: () => {},
      isPlain2dCanvas: (_): _ is HTMLCanvasElement => false,
    });
    this.#surfaces.set(gl, surface);
    return gl;
  }
}
