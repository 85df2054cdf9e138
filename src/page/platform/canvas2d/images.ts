/** What `drawImage` would make of a source: its size, and which of its pixels are opaque. */
import { createContext } from "./scratch.ts";

const MOST_AREAS = 2000;
/** The alpha of a larger image is not read, and it never counts as opaque. */
const MOST_PIXELS = 2 ** 23;

/** Which pixels of an image are opaque. */
class OpaquePixels {
  readonly #width: number;
  readonly #height: number;
  /** One bit for each pixel. Empty if the image cannot be read. */
  readonly #bits: Uint8Array = new Uint8Array();
  readonly #areas = new Map<string, boolean>();

  constructor(image: CanvasImageSource, width: number, height: number) {
    this.#width = width;
    this.#height = height;
    if (width * height > MOST_PIXELS) return;
    const context = createContext(width, height);
    try {
      context.drawImage(image, 0, 0);
      const { data } = context.getImageData(0, 0, width, height);
      const bits = new Uint8Array(Math.ceil((width * height) / 8));
      for (let at = 0; at < width * height; at++)
        if (data[4 * at + 3] === 255) bits[at >> 3] = (bits[at >> 3] as number) | (1 << (at & 7));
      this.#bits = bits;
    } catch {
      // It is from another origin, or it has been closed.
    }
  }

  at(x: number, y: number): boolean {
    if (!(x >= 0 && y >= 0 && x < this.#width && y < this.#height)) return false;
    const at = Math.floor(y) * this.#width + Math.floor(x);
    return (((this.#bits[at >> 3] ?? 0) >> (at & 7)) & 1) === 1;
  }

  fills(left: number, top: number, right: number, bottom: number): boolean {
    const sides = [Math.floor(left), Math.floor(top), Math.ceil(right), Math.ceil(bottom)] as const;
    // A scrolling background asks for a new area on each frame, and is opaque all over.
    return this.#fills(0, 0, this.#width, this.#height)
      ? this.at(sides[0], sides[1]) && this.at(sides[2] - 1, sides[3] - 1)
      : this.#fills(...sides);
  }

  #fills(left: number, top: number, right: number, bottom: number): boolean {
    const key = `${left} ${top} ${right} ${bottom}`;
    let isFilled = this.#areas.get(key);
    if (isFilled !== undefined) return isFilled;
    isFilled = right > left && bottom > top;
    for (let y = top; isFilled && y < bottom; y++)
      for (let x = left; isFilled && x < right; x++) isFilled = this.at(x, y);
    if (this.#areas.size === MOST_AREAS) this.#areas.clear();
    this.#areas.set(key, isFilled);
    return isFilled;
  }
}

const opaquePixels = new WeakMap<object, { url: string; pixels: OpaquePixels }>();

/** Undefined for a source whose pixels may change, such as a canvas or a video. */
export function opaquePixelsOf(source: unknown): OpaquePixels | undefined {
  const isElement = source instanceof HTMLImageElement && source.complete;
  if (!isElement && !(source instanceof ImageBitmap)) return undefined;
  const url = isElement ? source.currentSrc : "";
  if (opaquePixels.get(source)?.url !== url)
    opaquePixels.set(source, { url, pixels: new OpaquePixels(source, ...sizeOf(source)) });
  return opaquePixels.get(source)?.pixels;
}

/** The size that `drawImage` takes a source to have. */
export function sizeOf(source: object): [width: number, height: number] {
  if (source instanceof HTMLImageElement) return [source.naturalWidth, source.naturalHeight];
  if (source instanceof HTMLVideoElement) return [source.videoWidth, source.videoHeight];
  const { displayWidth, displayHeight, width, height } = source as Partial<
    VideoFrame & ImageBitmap
  >;
  return [Number(displayWidth ?? width) || 0, Number(displayHeight ?? height) || 0];
}
