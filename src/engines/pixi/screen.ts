import type { Container, GenerateTextureOptions, Renderer, RenderOptions, Texture } from "pixi.js";
import type { Rect } from "../../protocol/image.ts";
import { muting } from "./muting.ts";
import { offScreen } from "./off-screen.ts";
import { Passes } from "./passes.ts";

/** Of Pixi's `CLEAR` flags. */
const CLEAR_COLOUR = 0x4000;

export interface RenderListener {
  renderedToScreen(container: Container): void;
  renderedToTexture(container: Container, target: unknown): void;
}

/** What one Pixi renderer last drew on the screen, and how to draw that again. */
export class PixiScreen extends Passes<RenderOptions> {
  readonly renderer: Renderer;
  version: string;
  readonly #render: (options: RenderOptions) => void;

  constructor(renderer: Renderer, version: string, listener: RenderListener) {
    super();
    this.renderer = renderer;
    this.version = version;
    const render = renderer.render.bind(renderer) as (...parameters: unknown[]) => void;
    this.#render = render;
    renderer.render = (
      subject: RenderOptions | Container,
      legacy?: { renderTexture: unknown },
    ): void => {
      // Copied first, because Pixi fills its defaults into the object that it is given.
      const pass: RenderOptions = "addChild" in subject ? { container: subject } : { ...subject };
      render(subject, legacy);
      const target = legacy?.renderTexture ?? pass.target;
      if (!pass.container.visible) return;
      if (isCanvasOf(renderer, target)) {
        const { clear = true } = pass;
        this.add(pass, Boolean(typeof clear === "number" ? clear & CLEAR_COLOUR : clear));
        listener.renderedToScreen(pass.container);
      } else listener.renderedToTexture(pass.container, target);
    };
  }

  repaint(): boolean {
    const passes = this.live;
    for (const pass of passes) withoutCallbacks(pass.container, () => this.#render({ ...pass }));
    return passes.length > 0;
  }

  drawArea(area: Rect, width: number): CanvasImageSource {
    const { renderer } = this;
    const { screen } = renderer;
    const stage = this.stage as Container;
    const resolution = width / (area.width * screen.width);
    const frame = screen.clone();
    [frame.width, frame.height] = [area.width * screen.width, area.height * screen.height];
    const clearColor = renderer.background.colorRgba;
    const target = this.#blankTexture({ target: stage, frame, resolution });
    try {
      for (const [index, container] of this.roots.entries()) {
        container.updateLocalTransform();
        const transform = container.localTransform
          .clone()
          .translate(-area.x * screen.width, -area.y * screen.height);
        const pass = { container, target, transform, clearColor, clear: index === 0 };
        offScreen(renderer, container, () => withoutCallbacks(container, () => this.#render(pass)));
      }
      return renderer.extract.canvas(target) as HTMLCanvasElement;
    } finally {
      target.destroy(true);
    }
  }

  /** Pixi is here as types alone, so the renderer makes it, and is kept from drawing into it. */
  #blankTexture(options: GenerateTextureOptions): Texture {
    const { renderer } = this;
    return muting(renderer, "render", () => renderer.generateTexture(options));
  }
}

/** Whether a render with this `target` goes to the renderer's own canvas. */
function isCanvasOf({ view, canvas }: Renderer, target: unknown): boolean {
  return !target || target === view.renderTarget || target === canvas;
}

/** `onRender` callbacks are game logic: run twice, they would change the game. */
function withoutCallbacks<Result>(container: Container, render: () => Result): Result {
  container.enableRenderGroup();
  return muting(Object.getPrototypeOf(container.renderGroup), "runOnRender", render);
}
