/** 2D transforms. Phaser's own methods for them write into matrices that the game shares. */
import type { Rect } from "../../protocol/image.ts";
import type { Point } from "../../protocol/input/actions.ts";

/** The numbers a to f, as a 2D canvas takes them. */
export type Matrix = readonly [number, number, number, number, number, number];

export interface Placement {
  x?: number;
  y?: number;
  rotation?: number;
  scaleX?: number;
  scaleY?: number;
}

export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];

export function matrixOf({
  x = 0,
  y = 0,
  rotation = 0,
  scaleX = 1,
  scaleY = 1,
}: Placement): Matrix {
  const [sin, cos] = [Math.sin(rotation), Math.cos(rotation)];
  return [cos * scaleX, sin * scaleX, -sin * scaleY, cos * scaleY, x, y];
}

/** Applies `inner` first. */
export function multiply(outer: Matrix, inner: Matrix): Matrix {
  const { x, y } = apply(outer, { x: inner[4], y: inner[5] });
  return [
    outer[0] * inner[0] + outer[2] * inner[1],
    outer[1] * inner[0] + outer[3] * inner[1],
    outer[0] * inner[2] + outer[2] * inner[3],
    outer[1] * inner[2] + outer[3] * inner[3],
    x,
    y,
  ];
}

/** Its numbers are not finite if the matrix flattens everything. */
export function invert([a, b, c, d, e, f]: Matrix): Matrix {
  const area = a * d - b * c;
  return [d / area, -b / area, -c / area, a / area, (c * f - d * e) / area, (b * e - a * f) / area];
}

export function apply(matrix: Matrix, { x, y }: Point): Point {
  return {
    x: matrix[0] * x + matrix[2] * y + matrix[4],
    y: matrix[1] * x + matrix[3] * y + matrix[5],
  };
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

export function contains({ x, y, width, height }: Rect, point: Point): boolean {
  return point.x >= x && point.y >= y && point.x < x + width && point.y < y + height;
}
