import { unwrap } from "../../common/envelope.ts";
import { fits, relativeTo } from "../../common/rect.ts";
import {
  type EncodedImage,
  type Pixels,
  type Rect,
  type Size,
  WHOLE,
} from "../../protocol/image.ts";
import { pngSize } from "../../util/png-size.ts";
import type { WorkerLink } from "../platform/worker-link.ts";
import type { Framing } from "./framing.ts";

/** A generous bound on encoding, during which the worker cannot answer. */
const ENCODE_MS_PER_MEGAPIXEL = 1000;

/** The pixels that a capture is cropped and scaled from. Captures with the same framing share one PNG. */
export class SourceImage {
  #pixels: Promise<Pixels> | (() => Promise<Pixels>);
  readonly covers: Rect;
  readonly warnings: string[] = [];
  readonly #encoded = new Map<string, Promise<EncodedImage>>();

  /**
   * A function for `pixels` is called only if they are ever needed. `covers` is the part of the
   * canvas that they show, in fractions of it.
   */
  constructor(pixels: Promise<Pixels> | (() => Promise<Pixels>), covers: Rect = WHOLE) {
    this.#pixels = pixels;
    this.covers = covers;
    // A frame that a filmstrip drops is never asked for, and its failure must not go unhandled.
    if (pixels instanceof Promise) pixels.catch(() => {});
  }

  pixels(): Promise<Pixels> {
    if (typeof this.#pixels === "function") this.#pixels = this.#pixels();
    return this.#pixels;
  }

  /** The part of the pixels that `framing` shows, in fractions of them. */
  cropFor({ area }: Framing): Rect {
    return relativeTo(area, this.covers);
  }

  encode(link: WorkerLink, framing: Framing): Promise<EncodedImage> {
    const key = JSON.stringify(framing);
    const encoded = this.#encoded.get(key) ?? this.#encode(link, framing);
    this.#encoded.set(key, encoded);
    return encoded;
  }

  async #encode(link: WorkerLink, framing: Framing): Promise<EncodedImage> {
    const { width, height } = framing;
    const pixels = await this.pixels();
    const order = { width, height, crop: this.cropFor(framing) };
    const source = sizeOf(pixels);
    if (pixels.kind === "png" && fits(source, order)) return asEncoded(pixels.base64);
    const area = Math.max(width * height, source.width * source.height);
    const busyMs = (area / 1e6) * ENCODE_MS_PER_MEGAPIXEL;
    return unwrap(await link.call((bus) => bus.encode(pixels, order), busyMs));
  }
}

function sizeOf(pixels: Pixels): Size {
  if (pixels.kind === "png") return pngSize(pixels.base64);
  return pixels.kind === "gl" ? pixels : pixels.bitmap;
}

function asEncoded(base64: string): EncodedImage {
  const padding = base64.slice(-2).split("=").length - 1;
  return { base64, bytes: (base64.length / 4) * 3 - padding };
}
