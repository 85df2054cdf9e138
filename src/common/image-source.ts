import { toUint8Array } from "js-base64";
import type { Pixels } from "../protocol/image.ts";

export type ImageSource = ImageBitmap | OffscreenCanvas;

/** Pixels as something that a canvas can draw. It works in the page and in the worker. */
export async function toImageSource(pixels: Pixels): Promise<ImageSource> {
  if (pixels.kind === "bitmap") return pixels.bitmap;
  if (pixels.kind === "png")
    return createImageBitmap(new Blob([toUint8Array(pixels.base64).slice()]));
  const { width, height, data } = pixels;
  const image = new ImageData(width, height);
  const row = width * 4;
  for (let y = 0; y < height; y++) {
    image.data.set(data.subarray(y * row, (y + 1) * row), (height - 1 - y) * row);
  }
  if (pixels.premultiplied) unpremultiply(image.data);
  const context = blankCanvas(width, height);
  context.putImageData(image, 0, 0);
  return context.canvas;
}

function unpremultiply(rgba: Uint8ClampedArray): void {
  for (let index = 0; index < rgba.length; index += 4) {
    const alpha = rgba[index + 3] as number;
    if (alpha === 255 || alpha === 0) continue;
    for (let channel = index; channel < index + 3; channel++) {
      rgba[channel] = ((rgba[channel] as number) * 255) / alpha;
    }
  }
}

/** A software canvas: a GPU one would queue behind the game's own drawing. */
export function blankCanvas(width: number, height: number): OffscreenCanvasRenderingContext2D {
  const canvas = new OffscreenCanvas(width, height);
  return canvas.getContext("2d", { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
}

/** False for another origin's pixels, which taint any canvas that they are drawn on. */
export function canReadPixels(source: CanvasImageSource): boolean {
  const context = blankCanvas(1, 1);
  try {
    context.drawImage(source, 0, 0, 1, 1);
    context.getImageData(0, 0, 1, 1);
    return true;
  } catch {
    return false;
  }
}
