import type { Capture, GameViewParameters } from "../../protocol/commands/capture.ts";
import type { Clock } from "../clock/clock.ts";
import type { WorkerLink } from "../platform/worker-link.ts";
import { DomNode } from "../scene/dom/node.ts";
import type { Engines } from "../scene/engines.ts";
import type { Scene } from "../scene/scene.ts";
import { shownCanvas } from "../scene/stage-dom.ts";
import { findOnlyTarget } from "../scene/targets.ts";
import { framingFor } from "./framing.ts";
import { masked } from "./masks.ts";
import { encodeCapture, type FramedImage, type PendingCapture } from "./pending-capture.ts";
import type { Picture, PictureReader } from "./picture-reader.ts";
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
  readonly #reader: PictureReader;
  readonly #screenshotter: Screenshotter;
  readonly #cache = new WeakMap<object, Map<string, unknown>>();
  /** Set inside `together`. */
  #moment: object | undefined;

  constructor(parts: Parts, reader: PictureReader, screenshotter: Screenshotter) {
    this.#parts = parts;
    this.#reader = reader;
    this.#screenshotter = screenshotter;
  }

  /** How many pixels one frame holds, as things stand. */
  pixelCount(): number {
    return this.#reader.pixelCount();
  }

  /** Refuses now what could not be done on any frame. */
  checkPossible({ via }: CaptureRequest): void {
    this.#screenshotter.chooseVia(via);
  }

  /** Both steps. Call it as a frame ends or between frames. */
  async capture(request: CaptureRequest, warn: Warn): Promise<Capture> {
    const drawing = this.#parts.clock.untilDrawn();
    if (drawing) await drawing;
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
    const { scene } = this.#parts;
    const { target, view, source } = request;
    const object = target === undefined ? undefined : findOnlyTarget(scene, target);
    const ofScreen = view === "game" && (source === "screen" || object instanceof DomNode);
    const picture = this.#picture(ofScreen);
    const isStale = view === "game" && this.#reader.isStale(picture);
    const framed = { ...this.#framedImage(picture, request, ofScreen, object) };
    const { frame, layers } = picture;
    if (request.mask) {
      const areas = maskAreas(scene, request.mask, picture, framed.source);
      const { image } = framed;
      framed.image = this.#cached(image, JSON.stringify(areas), () => masked(image, areas));
    }
    for (const { readback } of layers) readback.retain();
    const release = (): void => {
      for (const { readback } of layers) readback.release();
    };
    const repainted = layers.some((layer) => layer.repainted);
    return { ...framed, frame, repainted, isStale, release };
  }

  encode(pending: PendingCapture, request: CaptureRequest, warn: Warn): Promise<Capture> {
    return encodeCapture(this.#parts.link, pending, request, warn);
  }

  #picture(ofScreen: boolean): Picture {
    if (!this.#moment) return this.#reader.read(ofScreen);
    this.#cached(this.#moment, "fresh", () => this.#reader.invalidate());
    // The two differ only while the page hides the game's canvas.
    const key = `picture ${ofScreen && !shownCanvas(this.#parts.scene)}`;
    return this.#cached(this.#moment, key, () => this.#reader.read(ofScreen));
  }

  #framedImage(
    picture: Picture,
    request: CaptureRequest,
    ofScreen: boolean,
    object: object | undefined,
  ): FramedImage {
    const { clock, scene } = this.#parts;
    const { area: css, covers, layers } = picture;
    // The DOM and the scene can change while the canvas does not, so they are shared more briefly.
    const moment = this.#moment ?? (clock.frames.phase === "ending" ? picture : {});
    if (request.view === "scene") {
      const key = `scene ${request.width} ${request.height} ${request.max_resolution}`;
      return this.#cached(moment, key, () => drawSceneView(this.#parts, picture, css, request));
    }
    const { target } = request;
    const area = object && target !== undefined ? areaOf(scene, object, target, picture) : covers;
    const framing = framingFor(area, picture, css, request);
    // Where there is no canvas, the page is the game's picture.
    if (!ofScreen && layers.length > 0) {
      const make = (): SourceImage => new SourceImage(picture.read, covers);
      return { source: "camera", framing, image: this.#cached(picture, "camera", make) };
    }
    const via = this.#screenshotter.chooseVia(request.via);
    const { scale } = framing.mapping;
    const part = object instanceof DomNode ? area : covers;
    const key = JSON.stringify([via, part, via === "html2canvas" && scale]);
    const take = (): SourceImage => this.#screenshotter.take(via, picture, part, scale);
    const image = this.#cached(moment, key, take);
    return { source: "screen", via, framing, image, warnings: image.warnings };
  }

  /** Makes one thing for each `owner` and `key`. */
  #cached<Made>(owner: object, key: string, make: () => Made): Made {
    const made = this.#cache.get(owner) ?? new Map<string, unknown>();
    if (!made.has(key)) this.#cache.set(owner, made.set(key, make()));
    return made.get(key) as Made;
  }
}
