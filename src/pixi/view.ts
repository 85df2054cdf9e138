import type { Application, Container, Renderer, RenderOptions } from "pixi.js";
import type { Rect } from "../protocol/image.ts";
import { watchScratch } from "./scratch.ts";

/** One Pixi renderer: what it last drew on the screen, and how to draw that again. */
export class View {
  readonly renderer: Renderer;
  readonly version: string;
  app: Application | undefined;
  /** True inside one of the game's renders. */
  rendering = false;
  readonly drawsScratch: () => boolean;
  readonly #render: (options: RenderOptions) => void;
  /** The renders that make up the screen: one that clears it, and any drawn on top. */
  #passes: RenderOptions[] = [];

  constructor(
    renderer: Renderer,
    version: string,
    host: { fastForwards: boolean; rendered(): void },
  ) {
    this.renderer = renderer;
    this.version = version;
    this.drawsScratch = host.fastForwards ? watchScratch(renderer) : (): boolean => false;
    const render = renderer.render.bind(renderer) as (...parameters: unknown[]) => void;
    this.#render = render;
    renderer.render = (
      subject: RenderOptions | Container,
      legacy?: { renderTexture: unknown },
    ): void => {
      // Copied first, because Pixi fills its defaults into the object that it is given.
      const pass: RenderOptions = "addChild" in subject ? { container: subject } : { ...subject };
      this.rendering = true;
      try {
        render(subject, legacy);
      } finally {
        this.rendering = false;
      }
      if (legacy?.renderTexture || !this.#isOnScreen(pass)) return;
      const below = pass.clear === false ? this.#passes : [];
      this.#passes = [...below.filter(({ container }) => container !== pass.container), pass];
      host.rendered();
    };
  }

  get stage(): Container | undefined {
    return this.app?.stage ?? this.#passes[0]?.container;
  }

  repaint(): boolean {
    const passes = this.#passes.filter(
      ({ container }) => container.visible && !container.destroyed,
    );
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
    const transform = stage.localTransform
      .clone()
      .translate(-area.x * screen.width, -area.y * screen.height);
    return withoutCallbacks(stage, () => {
      // Pixi is here as types alone, so the renderer makes the texture that is then drawn over.
      const target = renderer.generateTexture({ target: stage, frame, resolution });
      this.#render({ container: stage, target, transform, clearColor, clear: true });
      const image = renderer.extract.canvas(target) as HTMLCanvasElement;
      target.destroy(true);
      // That left the stage's world transform, which hit tests use, as it was in the texture.
      this.repaint();
      return image;
    });
  }

  #isOnScreen({ target, container }: RenderOptions): boolean {
    const { view, canvas } = this.renderer;
    return container.visible && (!target || target === view.renderTarget || target === canvas);
  }
}

/** `onRender` callbacks are game logic: run twice, they would change the game. */
function withoutCallbacks<Result>(container: Container, render: () => Result): Result {
  container.enableRenderGroup();
  const renderGroups: { runOnRender(): void } = Object.getPrototypeOf(container.renderGroup);
  const { runOnRender } = renderGroups;
  renderGroups.runOnRender = (): void => {};
  try {
    return render();
  } finally {
    renderGroups.runOnRender = runOnRender;
  }
}
