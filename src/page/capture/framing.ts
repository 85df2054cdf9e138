import { isWhole, relativeTo } from "../../common/rect.ts";
import { CommandError } from "../../protocol/command-error.ts";
import type { Capture, OutputParameters } from "../../protocol/commands/capture.ts";
import type { Rect, Size } from "../../protocol/image.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { roundTo } from "../../util/numbers.ts";

/** Which part of the canvas an image shows, and how large. */
export interface Framing extends Size {
  /** In fractions of the canvas. */
  area: Rect;
  mapping: Pick<Capture, "scale" | "scaleY" | "origin">;
}

/** `pixels` and `css` are the canvas's two sizes. */
export function framingFor(area: Rect, pixels: Size, css: Size, asked: OutputParameters): Framing {
  const natural = { width: area.width * pixels.width, height: area.height * pixels.height };
  const { width, height } = outputSize(natural, asked);
  // A canvas that is not displayed has no CSS size.
  const shown = css.width > 0 && css.height > 0 ? css : pixels;
  const scale = width / (area.width * shown.width);
  const scaleY = height / (area.height * shown.height);
  const stretched = Math.abs(scaleY - scale) * area.height * shown.height > 1;
  const origin = { x: area.x * shown.width, y: area.y * shown.height };
  const mapping = { scale, ...(stretched && { scaleY }), ...(!isWhole(area) && { origin }) };
  return { area, width, height, mapping };
}

function outputSize(natural: Size, asked: OutputParameters): Size {
  const aspect = natural.width / natural.height;
  const wide = asked.width ?? (asked.height === undefined ? natural.width : asked.height * aspect);
  const high = asked.height ?? wide / aspect;
  const shrink = Math.min(1, (asked.max_resolution ?? Infinity) / Math.max(wide, high));
  const width = Math.max(1, Math.round(wide * shrink));
  const height = Math.max(1, Math.round(high * shrink));
  if (Math.max(width, height) <= LIMITS.captureSide) return { width, height };
  const message = `The image would be ${width}x${height}, and a capture is at most ${LIMITS.captureSide} px a side. Pass max_resolution.`;
  throw new CommandError("too_large", message);
}

/** The part of `area` that is inside `limit`, widened to whole pixels. Undefined if none is. */
export function inWholePixels(area: Rect, limit: Rect, { width, height }: Size): Rect | undefined {
  const snap = (value: number): number => roundTo(value, 3);
  const left = Math.floor(snap(Math.max(area.x, limit.x) * width));
  const top = Math.floor(snap(Math.max(area.y, limit.y) * height));
  const right = Math.ceil(snap(Math.min(area.x + area.width, limit.x + limit.width) * width));
  const bottom = Math.ceil(snap(Math.min(area.y + area.height, limit.y + limit.height) * height));
  if (!(right > left && bottom > top)) return undefined;
  const pixels = { x: left, y: top, width: right - left, height: bottom - top };
  return relativeTo(pixels, { x: 0, y: 0, width, height });
}
