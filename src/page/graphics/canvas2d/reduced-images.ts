/**
 * Makes a much-reduced image give the same pixels on every run.
 *
 * To draw an `<img>` at half its size or less, Chromium first shrinks it by a power of two. It makes
 * that copy from whichever larger copy is still in its cache, so the pixels depend on what was drawn
 * before and on what has been evicted. Here the copy is always made from the full image, much as the
 * browser makes it when its cache is empty. A GPU has no such cache.
 */
import type { Context2d } from "../../platform/canvas2d/mirror.ts";
import { createContext } from "../../platform/canvas2d/scratch.ts";
import { around } from "../../platform/patch.ts";
import { paintsInSoftware } from "./software.ts";

const MOST_COPIES = 2000;
const MOST_PIXELS = 2 ** 24;

type Rectangle = [x: number, y: number, width: number, height: number];

let copies = new WeakMap<object, Map<string, OffscreenCanvas>>();
let [copyCount, pixelCount] = [0, 0];

/** Call it before any other patch, so that it sees only the draws that are really made. */
export function repeatReducedImages(): void {
  for (const { prototype } of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D]) {
    const { getTransform } = prototype;
    const smooths = Object.getOwnPropertyDescriptor(prototype, "imageSmoothingEnabled")?.get;
    around<Context2d>(prototype, "drawImage", (call, context, given) => {
      const [image] = given;
      if (image instanceof HTMLImageElement && smooths?.call(context))
        useCopy(context, image, given, getTransform.call(context));
      return call();
    });
  }
}

/** Changes the call's parameters, if the browser would shrink the image first. */
function useCopy(
  context: Context2d,
  image: HTMLImageElement,
  given: unknown[],
  { a, b, c, d }: DOMMatrix,
): void {
  const numbers = given.slice(1) as number[];
  const whole: Rectangle = [0, 0, image.naturalWidth, image.naturalHeight];
  if (![2, 4, 8].includes(numbers.length) || !numbers.every(Number.isFinite)) return;
  const [x, y, width, height] = numbers.length === 8 ? (numbers as Rectangle) : whole;
  const [toX = 0, toY = 0, toWidth = width, toHeight = height] = numbers.slice(-4);
  const isInside = x >= 0 && y >= 0 && x + width <= whole[2] && y + height <= whole[3];
  if (!isInside || width <= 0 || height <= 0) return;

  const [left, top] = [Math.floor(x), Math.floor(y)];
  const part: Rectangle = [left, top, Math.ceil(x + width) - left, Math.ceil(y + height) - top];
  const shownWidth = Math.round(Math.abs((part[2] * toWidth * Math.hypot(a, b)) / width));
  const shownHeight = Math.round(Math.abs((part[3] * toHeight * Math.hypot(c, d)) / height));
  if (shownWidth === 0 || shownHeight === 0) return;
  let divisor = 1;
  const fits = (by: number): boolean =>
    Math.ceil(part[2] / by) >= shownWidth && Math.ceil(part[3] / by) >= shownHeight;
  while (divisor < Math.max(part[2], part[3]) && fits(2 * divisor)) divisor *= 2;
  // A vector image is drawn anew at each size.
  const isVector = /\.svg($|[?#])|^data:image\/svg/i;
  if (divisor === 1 || !image.complete || image.srcset || isVector.test(image.currentSrc)) return;
  if (!paintsInSoftware(context)) return;

  const copy = copyOf(image, part, divisor);
  const [across, down] = [copy.width / part[2], copy.height / part[3]];
  const from = [(x - left) * across, (y - top) * down, width * across, height * down];
  given.splice(0, given.length, copy, ...from, toX, toY, toWidth, toHeight);
}

function copyOf(image: HTMLImageElement, part: Rectangle, divisor: number): OffscreenCanvas {
  const key = `${part} ${divisor} ${image.currentSrc.length} ${image.currentSrc.slice(-200)}`;
  const known = copies.get(image)?.get(key);
  if (known) return known;
  const [, , width, height] = part;
  const full = createContext(width, height);
  full.drawImage(image, ...part, 0, 0, width, height);
  const small = createContext(Math.ceil(width / divisor), Math.ceil(height / divisor));
  small.imageSmoothingQuality = divisor > 2 ? "medium" : "low";
  small.drawImage(full.canvas, 0, 0, small.canvas.width, small.canvas.height);

  pixelCount += small.canvas.width * small.canvas.height;
  if (++copyCount > MOST_COPIES || pixelCount > MOST_PIXELS)
    [copies, copyCount, pixelCount] = [new WeakMap(), 0, 0];
  copies.set(image, (copies.get(image) ?? new Map()).set(key, small.canvas));
  return small.canvas;
}
