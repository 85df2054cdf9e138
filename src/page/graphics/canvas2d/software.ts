/**
 * On a GPU, a draw's pixels depend on the other draws in its batch, so to drop a dead draw may change a
 * live one. Only canvases that are painted in software are therefore fast-forwarded.
 */
import type { Context2d } from "../../platform/canvas2d/mirror.ts";
import { unwatched } from "../../platform/canvas2d/scratch.ts";

let usesGpu: boolean | undefined;

/** A canvas that is made to be read often is always painted in software. */
export function asksForSoftware(context: Context2d): boolean {
  return attributesOf(context).willReadFrequently === true;
}

export function attributesOf(context: Context2d): CanvasRenderingContext2DSettings {
  return (context as CanvasRenderingContext2D).getContextAttributes?.() ?? {};
}

/** No API tells, but the two smooth an edge differently. The first call may have to start the GPU. */
export function paintsInSoftware(context: Context2d): boolean {
  if (usesGpu === false || asksForSoftware(context)) return true;
  usesGpu ??= sample(false) !== sample(true);
  return !usesGpu;
}

function sample(willReadFrequently: boolean): string {
  const context = document
    .createElement("canvas")
    .getContext("2d", { willReadFrequently }) as CanvasRenderingContext2D;
  unwatched.add(context);
  context.ellipse(16.3, 16.7, 14.1, 9.2, 0.4, 0, 7);
  context.fill();
  return context.getImageData(0, 0, 32, 32).data.join();
}
