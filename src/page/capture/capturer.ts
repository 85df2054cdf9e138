import { CommandError } from "../../protocol/command-error.ts";
import type { Capture, GameViewParameters } from "../../protocol/commands/capture.ts";
import { WHOLE } from "../../protocol/image.ts";
import { contentRect } from "../platform/canvases.ts";
import type { Runtime } from "../runtime.ts";
import { frame } from "./framing.ts";
import { InputHold } from "./input-hold.ts";
import { masked } from "./masks.ts";
import { Picture } from "./picture.ts";
import { shootScene } from "./scene-view.ts";
import { shootWithBrowser } from "./screen-browser.ts";
import { shootWithHtml2canvas } from "./screen-dom.ts";
import { develop, type Shot, type View } from "./shot.ts";
import { type Still, Stills } from "./stills.ts";
import { areaOf, maskAreas } from "./target-areas.ts";

export type CaptureRequest = GameViewParameters & { view: "game" | "scene" };

/** Takes a frame's pixels in the way asked. Captures of one moment share them. */
export class Capturer {
  readonly stills: Stills;
  readonly #runtime: Runtime;
  readonly #input = new InputHold();
  readonly #work = new WeakMap<object, Map<string, unknown>>();
  /** Set inside `together`. */
  #moment: { still?: Still } | undefined;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.stills = new Stills(runtime);
  }

  /** Refuses now what could not be done on any frame. */
  checkPossible({ via }: CaptureRequest): void {
    if (via !== "browser" || this.#runtime.link.services.includes("screenshot")) return;
    throw new CommandError(
      "no_browser",
      'via "browser" needs Playwright attached. Use via "html2canvas".',
    );
  }

  /** Call it as a frame ends or between frames: the pixels are taken before it first awaits. */
  async capture(request: CaptureRequest, warn: (message: string) => void): Promise<Capture> {
    const shot = this.shoot(request);
    try {
      return await develop(this.#runtime.link, shot, request, warn);
    } finally {
      shot.release();
    }
  }

  /** Between frames, the captures that `work` starts show the scene as it is now, and share it. */
  together(work: () => void): void {
    this.#moment = {};
    try {
      work();
    } finally {
      this.#moment = undefined;
    }
  }

  /** Call it as a frame ends or between frames. */
  shoot(request: CaptureRequest): Shot {
    const still = this.#take();
    const view = { ...this.#viewOf(still, request) };
    const { frame, repainted, pixels } = still;
    if (request.mask) {
      const areas = maskAreas(this.#runtime.scene, request.mask, still, request.view === "game");
      const { picture } = view;
      view.picture = this.#shared(picture, JSON.stringify(areas), () => masked(picture, areas));
    }
    pixels.retain();
    return { ...view, frame, repainted, release: () => pixels.release() };
  }

  #take(): Still {
    if (!this.#moment) return this.stills.take();
    if (!this.#moment.still) this.stills.invalidate();
    this.#moment.still ??= this.stills.take();
    return this.#moment.still;
  }

  #viewOf(still: Still, request: CaptureRequest): View {
    const runtime = this.#runtime;
    const css = contentRect(still.canvas);
    // The DOM and the scene can change while the canvas does not, so they are shared more briefly.
    const moment = this.#moment ?? (runtime.clock.frames.phase === "ending" ? still : {});
    if (request.view === "scene") {
      const key = `scene ${request.width} ${request.height} ${request.max_resolution}`;
      const shoot = (): View => ({ source: "scene", ...shootScene(runtime, still, css, request) });
      return this.#shared(moment, key, shoot);
    }
    const { source, target } = request;
    const framing = frame(
      target === undefined ? WHOLE : areaOf(runtime.scene, target, still),
      still,
      css,
      request,
    );
    if (source === "camera") {
      return {
        source,
        framing,
        picture: this.#shared(still, source, () => new Picture(() => still.pixels.read())),
      };
    }
    if (css.width < 1 || css.height < 1) {
      throw new CommandError(
        "not_displayed",
        'The canvas is not displayed on the page. Use source "camera".',
      );
    }
    const via =
      request.via ?? (runtime.link.services.includes("screenshot") ? "browser" : "html2canvas");
    const { scale } = framing.mapping;
    const shoot = (): Picture =>
      via === "browser"
        ? shootWithBrowser(runtime, this.#input, css)
        : shootWithHtml2canvas(runtime, still, css, scale);
    const key = via === "browser" ? via : `${via} ${scale}`;
    const picture = this.#shared(moment, key, shoot);
    return { source, via, framing, picture, warnings: picture.warnings };
  }

  /** Makes one thing for each `owner` and `key`. */
  #shared<Made>(owner: object, key: string, make: () => Made): Made {
    const made = this.#work.get(owner) ?? new Map<string, unknown>();
    if (!made.has(key)) this.#work.set(owner, made.set(key, make()));
    return made.get(key) as Made;
  }
}
