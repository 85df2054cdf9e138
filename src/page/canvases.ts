import type { Rect } from "../protocol/image.ts";
import type { ShadowRoots } from "./shadow-roots.ts";
import { Signal } from "./signal.ts";

/** Knows each canvas's context. Asking the canvas would create one, and so change the game. */
export class Canvases {
  readonly contextRequested = new Signal<{ type: string; attributes: unknown }>();
  readonly #contexts = new WeakMap<HTMLCanvasElement, RenderingContext>();
  readonly #roots: ShadowRoots;

  constructor(roots: ShadowRoots) {
    this.#roots = roots;
    const { prototype } = HTMLCanvasElement;
    prototype.getContext = new Proxy(prototype.getContext, {
      apply: (getContext, canvas: HTMLCanvasElement, parameters: [string, unknown]) => {
        const context: RenderingContext | null = Reflect.apply(getContext, canvas, parameters);
        if (context) this.#contexts.set(canvas, context);
        this.contextRequested.emit({ type: parameters[0], attributes: parameters[1] });
        return context;
      },
    });
  }

  contextOf(canvas: HTMLCanvasElement): RenderingContext | undefined {
    return this.#contexts.get(canvas);
  }

  /** The largest canvas on the page that has a context. */
  largest(): HTMLCanvasElement | undefined {
    return this.#roots
      .trees()
      .flatMap((tree) => [...tree.querySelectorAll("canvas")])
      .filter((canvas) => this.#contexts.has(canvas))
      .sort((a, b) => shownArea(b) - shownArea(a))[0];
  }
}

export function shownArea(canvas: HTMLCanvasElement): number {
  const { width, height } = canvas.getBoundingClientRect();
  return width * height;
}

/** Where the canvas's pixels are in the viewport: inside its border and padding, in CSS pixels. */
export function contentRect(canvas: HTMLCanvasElement): Rect {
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
