import { CommandError } from "../../protocol/command-error.ts";
import type {
  Capture,
  GameViewParameters,
  OutputParameters,
} from "../../protocol/commands/capture.ts";
import type { Target } from "../../protocol/commands/target.ts";
import { unwrap } from "../../protocol/envelope.ts";
import { type EncodedImage, type Rect, WHOLE } from "../../protocol/image.ts";
import { quote } from "../../protocol/names.ts";
import { contentRect } from "../canvases.ts";
import type { Runtime } from "../runtime.ts";
import { findOnlyTarget, findTargets } from "../scene/targets.ts";
import { type Framing, frame, onCanvas } from "./framing.ts";
import { InputHold } from "./input-hold.ts";
import { masked } from "./masks.ts";
import { Picture } from "./picture.ts";
import { shootScene } from "./scene-view.ts";
import { shootWithBrowser } from "./screen-browser.ts";
import { shootWithHtml2canvas } from "./screen-dom.ts";
import { type Still, Stills } from "./stills.ts";

export type CaptureRequest = GameViewParameters & { view: "game" | "scene" };

interface View extends Pick<Capture, "source" | "via"> {
  picture: Picture;
  framing: Framing;
  /** Complete once the picture's pixels have come. */
  warnings?: readonly string[];
}

/** One frame, taken and not yet encoded. */
export interface Shot extends View {
  frame: number;
  repainted: boolean;
  /** Lets go of the frame's pixels. */
  release(): void;
}

/** Takes a frame's pixels in the way asked, then has them encoded and saved. */
export class Capturer {
  readonly stills: Stills;
  readonly #runtime: Runtime;
  readonly #input = new InputHold();
  readonly #work = new WeakMap<object, Map<string, unknown>>();
  /** A scene view has rendered since these, so the engine no longer knows where they show things. */
  readonly #restaged = new WeakSet<Still>();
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
      return await this.develop(shot, request, warn);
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
    const still = this.#take(request);
    const view = { ...this.#viewOf(still, request) };
    const { frame, repainted, pixels } = still;
    if (request.mask) {
      const areas = this.#maskAreas(request.mask, still, request.view === "game");
      const { picture } = view;
      view.picture = this.#shared(picture, JSON.stringify(areas), () => masked(picture, areas));
    }
    pixels.retain();
    return { ...view, frame, repainted, release: () => pixels.release() };
  }

  async develop(
    { picture, framing, frame, source, via, repainted, warnings = [] }: Shot,
    output: OutputParameters,
    warn: (message: string) => void,
  ): Promise<Capture> {
    const image = await picture.encode(this.#runtime.link, framing);
    for (const warning of warnings) warn(warning);
    return {
      frame,
      source,
      via,
      width: framing.width,
      height: framing.height,
      ...framing.mapping,
      ...(repainted && { repainted }),
      encoding: "png",
      bytes: image.bytes,
      ...(await this.#deliver(image, output, warn)),
    };
  }

  #take({ view, target, mask }: CaptureRequest): Still {
    if (this.#moment) {
      if (!this.#moment.still) this.stills.invalidate();
      this.#moment.still ??= this.stills.take();
      return this.#moment.still;
    }
    const still = this.stills.take();
    if (view === "scene") this.#restaged.add(still);
    if (view === "scene" || (target ?? mask) === undefined || !this.#restaged.has(still))
      return still;
    this.stills.invalidate();
    return this.stills.take();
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
      target === undefined ? WHOLE : this.#areaOf(target, still),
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

  /** A game may move an object after it has drawn it. Only the scene view draws it anew. */
  #maskAreas(targets: readonly Target[], still: Still, asDrawn: boolean): Rect[] {
    const { scene } = this.#runtime;
    return targets
      .flatMap((target) => findTargets(scene, target))
      .filter((object) => scene.graph.isNode(object) && scene.graph.worldAlpha(object) > 0)
      .flatMap((node) => onCanvas(scene.graph.bounds(node, asDrawn), still) ?? []);
  }

  #areaOf(target: Target, still: Still): Rect {
    const { scene } = this.#runtime;
    const object = findOnlyTarget(scene, target);
    const area = scene.graph.isNode(object)
      ? onCanvas(scene.graph.bounds(object, true), still)
      : undefined;
    if (area) return area;
    const message = `The target ${quote(target)} covers no part of the canvas. capture_scene_view shows the whole stage.`;
    throw new CommandError("off_screen", message);
  }

  async #deliver(
    { base64 }: EncodedImage,
    { save_path: path, include_image }: OutputParameters,
    warn: (message: string) => void,
  ): Promise<Pick<Capture, "savedPath" | "absolutePath" | "base64">> {
    const { link } = this.#runtime;
    if (path === undefined) return { base64 };
    if (!link.services.includes("save")) {
      warn(
        `No Node process is attached to write ${quote(path)}, so the image is inline, in base64.`,
      );
      return { base64 };
    }
    const absolutePath = unwrap(await link.call((bus) => bus.serve("save", { path, base64 })));
    return { savedPath: path, absolutePath, ...(include_image && { base64 }) };
  }
}
