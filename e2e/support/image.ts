import { readFileSync } from "node:fs";
import { PNG } from "pngjs";

export const RED = [255, 0, 0, 255];
export const GREEN = [0, 255, 0, 255];
export const BLUE = [0, 0, 255, 255];
export const BLACK = [0, 0, 0, 255];
export const WHITE = [255, 255, 255, 255];

/** Decodes a capture, inline or saved, or a screenshot. */
export function decode(source) {
  const bytes = Buffer.isBuffer(source)
    ? source
    : source.base64
      ? Buffer.from(source.base64, "base64")
      : readFileSync(source.absolutePath);
  const { width, height, data } = PNG.sync.read(bytes);
  const at = (x, y) => [...data.subarray((y * width + x) * 4, (y * width + x + 1) * 4)];
  return { width, height, data, at };
}

/** The largest difference between two pixels, or two images' data, in any channel. */
export function distance(a, b) {
  if (a.length !== b.length) return Infinity;
  return a.reduce((most, value, index) => Math.max(most, Math.abs(value - b[index])), 0);
}
