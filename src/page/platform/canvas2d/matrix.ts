/** An affine transform, in the order of `setTransform`. It is never changed once made. */
export type Matrix = readonly [a: number, b: number, c: number, d: number, e: number, f: number];

/** In a canvas's own pixels. */
export type Box = readonly [left: number, top: number, right: number, bottom: number];

export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];
export const UNBOUNDED: Box = [-Infinity, -Infinity, Infinity, Infinity];

/** Applies `n` and then `m`. */
export function multiply(m: Matrix, n: Matrix): Matrix {
  return [
    m[0] * n[0] + m[2] * n[1],
    m[1] * n[0] + m[3] * n[1],
    m[0] * n[2] + m[2] * n[3],
    m[1] * n[2] + m[3] * n[3],
    m[0] * n[4] + m[2] * n[5] + m[4],
    m[1] * n[4] + m[3] * n[5] + m[5],
  ];
}

/** Its numbers are not finite if the transform flattens the plane. */
export function invert([a, b, c, d, e, f]: Matrix): Matrix {
  const area = a * d - b * c;
  return [d / area, -b / area, -c / area, a / area, (c * f - d * e) / area, (b * e - a * f) / area];
}

export function apply(m: Matrix, x: number, y: number): [x: number, y: number] {
  return [m[0] * x + m[2] * y + m[4], m[1] * x + m[3] * y + m[5]];
}

/** Whether a rectangle stays one with upright sides. */
export function isUpright(m: Matrix): boolean {
  return m[1] === 0 && m[2] === 0;
}

/** The box around a transformed rectangle. */
export function boxOf(m: Matrix, x: number, y: number, width: number, height: number): Box {
  const left = m[0] * x + m[2] * y + m[4];
  const top = m[1] * x + m[3] * y + m[5];
  const a = m[0] * width;
  const b = m[1] * width;
  const c = m[2] * height;
  const d = m[3] * height;
  return [
    left + Math.min(a, 0) + Math.min(c, 0),
    top + Math.min(b, 0) + Math.min(d, 0),
    left + Math.max(a, 0) + Math.max(c, 0),
    top + Math.max(b, 0) + Math.max(d, 0),
  ];
}

export function intersect(a: Box, b: Box): Box {
  return [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.min(a[2], b[2]), Math.min(a[3], b[3])];
}

export function unite(a: Box, b: Box): Box {
  return [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.max(a[2], b[2]), Math.max(a[3], b[3])];
}

export function isEmpty(box: Box): boolean {
  return !(box[2] > box[0] && box[3] > box[1]);
}

export function holds(box: Box, x: number, y: number): boolean {
  return x >= box[0] && y >= box[1] && x <= box[2] && y <= box[3];
}
