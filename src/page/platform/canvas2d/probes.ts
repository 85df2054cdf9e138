/** Asks the browser about settings, text and images, on contexts that the game never sees. */
import { blankCanvas } from "../../../common/image-source.ts";
import { ALIGN, BASELINE, COMMON, FONT, SETTINGS } from "./state.ts";

type Context = OffscreenCanvasRenderingContext2D;

const MOST_REMEMBERED = 2000;
/** The alpha of a larger image is not read, and it never counts as opaque. */
const MOST_PIXELS = 2 ** 23;

/** The harness's own contexts, which the patches leave alone. */
export const unwatched = new WeakSet<object>();

export function createContext(width: number, height: number): Context {
  const context = blankCanvas(width, height);
  unwatched.add(context);
  return context;
}

let shared: Context | undefined;
function scratch(): Context {
  shared ??= createContext(1, 1);
  return shared;
}

const accepted = SETTINGS.map(() => new Map<unknown, unknown>());

/**
 * What a common setting reads as once it is given this value. Undefined if the browser refuses the
 * value, or if its meaning depends on the page's styles.
 */
export function settingAfter(setting: number, value: unknown): unknown {
  if (Object(value) === value) {
    return value instanceof CanvasGradient || value instanceof CanvasPattern ? value : undefined;
  }
  const known = accepted[setting] as Map<unknown, unknown>;
  if (!known.has(value)) {
    if (known.size === MOST_REMEMBERED) known.clear();
    const name = SETTINGS[setting] as keyof typeof COMMON;
    // A refused value leaves the one before it standing, so it gives two different answers.
    const [first, second] = COMMON[name].map((before) => {
      Reflect.set(scratch(), name, before);
      Reflect.set(scratch(), name, value);
      return scratch()[name];
    });
    const isRelative = setting === FONT ? !/\dp[xt]/.test(`${value}`) : /curr/i.test(`${value}`);
    known.set(value, first === second && !isRelative ? first : undefined);
  }
  return known.get(value);
}

/** From 0 to 1. Undefined for a gradient, a pattern or a colour that is not understood. */
export function alphaOfColour(style: unknown): number | undefined {
  const colour = settingAfter(0, style);
  if (typeof colour !== "string") return undefined;
  if (colour.startsWith("#")) return 1;
  // An alpha that is nearly 1 is written as 1, and is not opaque.
  const alpha = Number(/^rgba\(.*, ([\d.]+)\)$/.exec(colour)?.[1]);
  return alpha >= 0 ? Math.min(alpha, 0.999) : undefined;
}

/** Measures with a context's font, alignment and baseline. */
export function measure(text: string, values: readonly unknown[]): TextMetrics {
  const context = scratch();
  for (const setting of [FONT, ALIGN, BASELINE])
    Reflect.set(context, SETTINGS[setting] as string, values[setting]);
  return context.measureText(text);
}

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
    if (this.#areas.size === MOST_REMEMBERED) this.#areas.clear();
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
