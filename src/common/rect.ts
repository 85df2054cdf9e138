import type { EncodeOrder, Rect, Size } from "../protocol/image.ts";
import { NO_BOX } from "../protocol/image.ts";
import type { Point } from "../protocol/input/actions.ts";

/** The right and bottom edges are outside. */
export function contains({ x, y, width, height }: Rect, point: Point): boolean {
  return point.x >= x && point.y >= y && point.x < x + width && point.y < y + height;
}

/** Unlike `overlap`, it also counts a line or a point inside the other. */
export function intersects(a: Rect, b: Rect): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/** The part that they share. Undefined if they have none. */
export function overlap(a: Rect, b: Rect): Rect | undefined {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const width = Math.min(a.x + a.width, b.x + b.width) - x;
  const height = Math.min(a.y + a.height, b.y + b.height) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : undefined;
}

/** The box around them all. */
export function union(rects: Rect[]): Rect {
  return boxAround(rects.flatMap(cornersOf)) ?? NO_BOX;
}

export function cornersOf({ x, y, width, height }: Rect): Point[] {
  return [
    { x, y },
    { x: x + width, y },
    { x: x + width, y: y + height },
    { x, y: y + height },
  ];
}

/** Undefined for no points. */
export function boxAround(points: Iterable<Point>, margin = 0): Rect | undefined {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y } of points) {
    if (x < left) left = x;
    if (x > right) right = x;
    if (y < top) top = y;
    if (y > bottom) bottom = y;
  }
  if (left > right || top > bottom) return undefined;
  const [width, height] = [right - left + 2 * margin, bottom - top + 2 * margin];
  return { x: left - margin, y: top - margin, width, height };
}

/** `rect` in fractions of `whole`. */
export function relativeTo(rect: Rect, whole: Rect): Rect {
  return {
    x: (rect.x - whole.x) / whole.width,
    y: (rect.y - whole.y) / whole.height,
    width: rect.width / whole.width,
    height: rect.height / whole.height,
  };
}

/** The point that is these fractions of the way across and down `rect`. */
export function pointIn({ x, y, width, height }: Rect, across: number, down: number): Point {
  return { x: x + width * across, y: y + height * down };
}

/** The inverse of `relativeTo`. */
export function placedIn(fractions: Rect, whole: Rect): Rect {
  return {
    x: whole.x + fractions.x * whole.width,
    y: whole.y + fractions.y * whole.height,
    width: fractions.width * whole.width,
    height: fractions.height * whole.height,
  };
}

/** Rounds each edge, so that rectangles that meet still do. */
export function snapped({ x, y, width, height }: Rect): Rect {
  const [left, top] = [Math.round(x), Math.round(y)];
  return {
    x: left,
    y: top,
    width: Math.round(x + width) - left,
    height: Math.round(y + height) - top,
  };
}

export function isWhole({ x, y, width, height }: Rect): boolean {
  return x === 0 && y === 0 && width === 1 && height === 1;
}

/** Whether `source` is what was ordered, with nothing to crop or scale. */
export function fits(source: Size, order: EncodeOrder): boolean {
  return isWhole(order.crop) && source.width === order.width && source.height === order.height;
}
