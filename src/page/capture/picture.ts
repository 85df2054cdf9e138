import { unwrap } from "../../protocol/envelope.ts";
import { type EncodedImage, type Pixels, type Rect, WHOLE } from "../../protocol/image.ts";
import type { WorkerLink } from "../worker-link.ts";
import { type Framing, relativeTo } from "./framing.ts";

/** A generous bound on encoding, during which the worker cannot answer. */
const ENCODE_MS_PER_MEGAPIXEL = 1000;

/** Pixels that have been taken. Captures that frame them alike share one PNG. */
export class Picture {
  readonly #pixels: Promise<Pixels>;
  readonly #covers: Rect;
  readonly #encoded = new Map<string, Promise<EncodedImage>>();

  /** `covers` is the part of the canvas that the pixels show, in fractions of it. */
  constructor(pixels: Promise<Pixels>, covers: Rect = WHOLE) {
    this.#pixels = pixels;
    this.#covers = covers;
  }

  encode(link: WorkerLink, framing: Framing): Promise<EncodedImage> {
    const key = JSON.stringify(framing);
    const encoded = this.#encoded.get(key) ?? this.#encode(link, framing);
    this.#encoded.set(key, encoded);
    return encoded;
  }

  async #encode(link: WorkerLink, { area, width, height }: Framing): Promise<EncodedImage> {
    const pixels = await this.#pixels;
    const order = { width, height, crop: relativeTo(area, this.#covers) };
    const busyMs = ((width * height) / 1e6) * ENCODE_MS_PER_MEGAPIXEL;
    return unwrap(await link.call((bus) => bus.encode(pixels, order), busyMs));
  }
}
