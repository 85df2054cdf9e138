import type { Rect } from "../../protocol/image.ts";
import { Signal } from "../../util/signal.ts";
import { around } from "./patch.ts";
import { isIgnored, type ShadowRoots } from "./shadow-roots.ts";

type ContextMaker = (
  canvas: HTMLCanvasElement,
  type: string,
  attributes: unknown,
  create: (attributes: unknown) => unknown,
) => unknown;

/** What a worker's canvas holds on this frame. Nothing if that cannot be known. */
type WorkerPicture = (canvas: HTMLCanvasElement) => Promise<ImageBitmap | undefined> | undefined;

/** The share of the window that a canvas fills beside scroll bars. */
const WHOLE_WINDOW = 0.9;

/** Knows each canvas's context. Asking the canvas would create one, and so change the game. */
export class Canvases {
  readonly contextRequested = new Signal<{
    type: string;
    attributes: unknown;
    canvas: HTMLCanvasElement;
  }>();
  /** Has the last word on the attributes with which a context is created. */
  createContext: ContextMaker = (_canvas, _type, attributes, create) => create(attributes);
  readonly #selector: string | undefined;
  readonly #contexts = new WeakMap<HTMLCanvasElement, RenderingContext>();
  readonly #transferred = new WeakMap<HTMLCanvasElement, OffscreenCanvas>();
  readonly #placeholders = new WeakMap<OffscreenCanvas, HTMLCanvasElement>();
  readonly #inWorkers = new WeakMap<HTMLCanvasElement, WorkerPicture>();
  readonly #roots: ShadowRoots;
  #lastLost: HTMLCanvasElement | undefined;

  constructor(roots: ShadowRoots, selector: string | undefined) {
    this.#selector = selector;
    this.#roots = roots;
    const noteLoss = (event: Event): void => {
      this.#lastLost = event.target as HTMLCanvasElement;
    };
    window.addEventListener("webglcontextlost", noteLoss, { capture: true });
    const { prototype } = HTMLCanvasElement;
    around<HTMLCanvasElement>(prototype, "transferControlToOffscreen", (call, canvas) => {
      const offscreen = call() as OffscreenCanvas;
      this.#transferred.set(canvas, offscreen);
      this.#placeholders.set(offscreen, canvas);
      return offscreen;
    });
    around<HTMLCanvasElement>(prototype, "getContext", (call, canvas, given) => {
      if (given.length === 0) return call();
      const [type, attributes] = given as [string, unknown];
      const context = this.createContext(canvas, String(type), attributes, (chosen) => {
        given[1] = chosen;
        return call();
      }) as RenderingContext | null;
      if (context) this.#contexts.set(canvas, context);
      this.contextRequested.emit({ type, attributes, canvas });
      return context;
    });
  }

  /** Whether the game's canvas has lost its WebGL context. Undefined until a canvas has. */
  contextLost(): boolean | undefined {
    const canvas = this.#lastLost;
    if (!canvas) return undefined;
    const gl = this.#contexts.get(canvas) as WebGLRenderingContext | undefined;
    return gl?.isContextLost() && canvas === this.largest();
  }

  contextOf(canvas: HTMLCanvasElement): RenderingContext | undefined {
    return this.#contexts.get(canvas);
  }

  /** Notes that `offscreen` has gone to a worker, which `picture` asks for its pixels. */
  handOver(offscreen: OffscreenCanvas, picture: WorkerPicture): void {
    const canvas = this.#placeholders.get(offscreen);
    if (canvas) this.#inWorkers.set(canvas, picture);
  }

  /** Whether a worker draws on it. An `OffscreenCanvas` that has been sent away has no size left. */
  isInWorker(canvas: HTMLCanvasElement): boolean {
    return this.#transferred.get(canvas)?.width === 0;
  }

  /** Gives nothing unless the canvas is in a worker that follows the clock. */
  pictureInWorker(canvas: HTMLCanvasElement): ReturnType<WorkerPicture> {
    return this.#inWorkers.get(canvas)?.(canvas);
  }

  /** False for a canvas that the `canvas` option rules out. */
  mayBeGame(canvas: unknown): boolean {
    if (this.#selector === undefined) return true;
    if (!(canvas instanceof Element) || !isSelector(this.#selector)) return false;
    return canvas.closest(this.#selector) !== null;
  }

  /** The canvases on the page that something draws on, a worker included, and that may be the game's. */
  inUse(): HTMLCanvasElement[] {
    return this.#roots
      .queryAll<HTMLCanvasElement>("canvas")
      .filter((canvas) => this.#contexts.has(canvas) || this.#transferred.has(canvas))
      .filter((canvas) => !isFrameMeter(canvas))
      .filter((canvas) => this.mayBeGame(canvas) && !isIgnored(canvas));
  }

  /** The largest of those that has a context here, or is in a worker. Confetti over a game does not count. */
  largest(): HTMLCanvasElement | undefined {
    const drawn = this.inUse()
      .filter((canvas) => this.#contexts.has(canvas) || this.isInWorker(canvas))
      .sort((a, b) => shownArea(b) - shownArea(a));
    const [first] = drawn;
    if (!first || this.#selector !== undefined || !isOverlay(first)) return first;
    const below = drawn.find((canvas) => !isOverlay(canvas));
    // biome-ignore lint/performance/useDomNodeTextContent: scripts and hidden words are no game
    return below ?? (document.body?.innerText.trim() ? undefined : first);
  }
}

export function isSelector(text: string): boolean {
  try {
    document.createDocumentFragment().querySelector(text);
    return true;
  } catch {
    return false;
  }
}

/** A panel of stats.js, which many games lay over their corner. It shows timings, and not the game. */
function isFrameMeter({ style, parentElement }: HTMLCanvasElement): boolean {
  return (
    style.width === "80px" && style.height === "48px" && parentElement?.style.zIndex === "10000"
  );
}

/** It is raised over the whole window and lets the pointer through. */
function isOverlay(canvas: HTMLCanvasElement): boolean {
  const { position, pointerEvents, zIndex } = getComputedStyle(canvas);
  const isRaised = position === "fixed" && pointerEvents === "none" && Number(zIndex) > 0;
  return isRaised && shownArea(canvas) >= innerWidth * innerHeight * WHOLE_WINDOW;
}

function shownArea(canvas: HTMLCanvasElement): number {
  const { width, height } = canvas.getBoundingClientRect();
  return width * height;
}

/** Where the canvas's pixels are in the viewport: inside its border and padding, in CSS pixels. */
export function contentRect(canvas: HTMLElement): Rect {
  const box = canvas.getBoundingClientRect();
  const style = getComputedStyle(canvas);
  const inset = (side: string): number =>
    Number.parseFloat(style.getPropertyValue(`border-${side}-width`)) +
      Number.parseFloat(style.getPropertyValue(`padding-${side}`)) || 0;
  const zoomX = box.width / canvas.offsetWidth || 0;
  const zoomY = box.height / canvas.offsetHeight || 0;
  return {
    x: box.x + inset("left") * zoomX,
    y: box.y + inset("top") * zoomY,
    width: box.width - (inset("left") + inset("right")) * zoomX,
    height: box.height - (inset("top") + inset("bottom")) * zoomY,
  };
}
