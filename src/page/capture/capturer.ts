import { CommandError } from "../../protocol/command-error.ts";
import type { Capture, GameViewParameters } from "../../protocol/commands/capture.ts";
import { type Size, WHOLE } from "../../protocol/image.ts";
import type { Clock } from "../clock/clock.ts";
import { contentRect } from "../platform/canvases.ts";
import type { WorkerLink } from "../platform/worker-link.ts";
import type { Engines } from "../scene/engines.ts";
import type { Scene } from "../scene/scene.ts";
import type { CanvasReader, FramePixels } from "./canvas-reader.ts";
import { framingFor } from "./framing.ts";
import { masked } from "./masks.ts";
import { encodeCapture, type FramedImage, type PendingCapture } from "./pending-capture.ts";
import { drawSceneView } from "./scene-view.ts";
import type { Screenshotter } from "./screenshotter.ts";
import { SourceImage } from "./source-image.ts";
import { areaOf, maskAreas } from "./target-areas.ts";

export type CaptureRequest = GameViewParameters & { view: "game" | "scene" };

type Warn = (message: string) => void;

interface Parts {
  clock: Clock;
  link: WorkerLink;
  scene: Scene;
  engines: Pick<Engines, "drawArea">;
}

/**
 * A capture has two steps. `take` fixes the frame's pixels at once, and `encode` makes the PNG later.
 * Captures of one moment share their pixels, and their PNG too if they ask for the same image.
 */
export class Capturer {
  readonly #parts: Parts;
  readonly #reader: CanvasReader;
  readonly #screenshotter: Screenshotter;
  readonly #cache = new WeakMap<object, Map<string, unknown>>();
  /** Set inside `together`. */
  #moment: { pixels?: FramePixels } | undefined;

  constructor(parts: Parts, reader: CanvasReader, screenshotter: Screenshotter) {
    this.#parts = parts;
    this.#reader = reader;
    this.#screenshotter = screenshotter;
  }

  /** Undefined while the page has no canvas. */
  canvasSize(): Size | undefined {
    return this.#reader.canvas();
  }

  /** Refuses now what could not be done on any frame. */
  checkPossible({ via }: CaptureRequest): void {
    this.#screenshotter.chooseVia(via);
  }

  /** Both steps. Call it as a frame ends or between frames. */
  async capture(request: CaptureRequest, warn: Warn): Promise<Capture> {
    const pending = this.take(request);
    try {
      return await this.encode(pending, request, warn);
    } finally {
      pending.release();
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

  /** Call it as a frame ends or between frames, and release the result when done with it. */
  take(request: CaptureRequest): PendingCapture {
    const pixels = this.#framePixels();
    const framed = { ...this.#framedImage(pixels, request) };
    const { frame, repainted, readback } = pixels;
    if (request.mask) {
      const areas = maskAreas(this.#parts.scene, request.mask, pixels, request.view === "game");
      const { image } = framed;
      framed.image = this.#cached(image, JSON.stringify(areas), () => masked(image, areas));
    }
    readback.retain();
    return { ...framed, frame, repainted, release: () => readback.release() };
  }

  encode(pending: PendingCapture, request: CaptureRequest, warn: Warn): Promise<Capture> {
    return encodeCapture(this.#parts.link, pending, request, warn);
  }

  #framePixels(): FramePixels {
    if (!this.#moment) return this.#reader.read();
    if (!this.#moment.pixels) this.#reader.invalidate();
    this.#moment.pixels ??= this.#reader.read();
    return this.#moment.pixels;
  }

  #framedImage(pixels: FramePixels, request: CaptureRequest): FramedImage {
    const { clock, scene } = this.#parts;
    const css = contentRect(pixels.canvas);
    // The DOM and the scene can change while the canvas does not, so they are shared more briefly.
    const moment = this.#moment ?? (clock.frames.phase === "ending" ? pixels : {});
    if (request.view === "scene") {
      const key = `scene ${request.width} ${request.height} ${request.max_resolution}`;
      return this.#cached(moment, key, () => drawSceneView(this.#parts, pixels, css, request));
    }
    const { source, target } = request;
    const area = target === undefined ? WHOLE : areaOf(scene, target, pixels);
    const framing = framingFor(area, pixels, css, request);
    if (source === "camera") {
      const make = (): SourceImage => new SourceImage(() => pixels.readback.read());
      return { source, framing, image: this.#cached(pixels, source, make) };
    }
    if (css.width < 1 || css.height < 1) {
      throw new CommandError(
        "not_displayed",
        'The canvas is not displayed on the page. Use source "camera".',
      );
    }
    const via = this.#screenshotter.chooseVia(request.via);
    const { scale } = framing.mapping;
    const key = via === "browser" ? via : `${via} ${scale}`;
    const image = this.#cached(moment, key, () =>
      this.#screenshotter.take(via, pixels, css, scale),
    );
    return { source, via, framing, image, warnings: image.warnings };
  }

  /** Makes one thing for each `owner` and `key`. */
  #cached<Made>(owner: object, key: string, make: () => Made): Made {
    const made = this.#cache.get(owner) ?? new Map<string, unknown>();
    if (!made.has(key)) this.#cache.set(owner, made.set(key, make()));
    return made.get(key) as Made;
  }
}
