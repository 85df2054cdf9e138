/** Puts objects on the screen by projecting the corners of their geometry's box. */

import type { Object3D } from "three";
import { boxAround, overlap, union } from "../../common/rect.ts";
import type { Rect } from "../../protocol/image.ts";
import type { Point } from "../../protocol/input/actions.ts";
import { transformed } from "./matrices.ts";
import { fillsCanvas, type Pass } from "./passes.ts";
import { type Piece, piecesOf } from "./pieces.ts";

/** A point in clip space. It is in view if each of x, y and z is between -w and w. */
export type Clip = [x: number, y: number, z: number, w: number];

/** A line or a point has no width of its own. This is half of what it is given, of the canvas. */
export const THIN = 0.003;

/** The box of the node and its visible descendants, in the first of `passes` that shows some of it. */
export function projectedBox(top: Object3D, passes: Pass[], asDrawn: boolean): Rect | undefined {
  let outside: Rect | undefined;
  for (const pass of passes) {
    let box: Rect | undefined;
    for (const piece of piecesOf(top, pass, { asDrawn })) {
      const own = extentOf(piece)?.box;
      if (own) box = box ? union([box, own]) : own;
    }
    if (!box) continue;
    const shown = overlap(box, pass.opening);
    if (shown) return fillsCanvas(pass.opening) ? box : shown;
    outside ??= box;
  }
  return outside;
}

/** Its box, and the least depth in it. Undefined if it is all nearer or farther than the camera sees. */
export function extentOf(piece: Piece): { box: Rect; nearest: number } | undefined {
  const { shape, toClip, pass } = piece;
  const numbers = transformed(shape.corners, toClip);
  const corners = Array.from({ length: 8 }, (_, index) => clipAt(numbers, index));
  const ahead = corners.filter((corner) => pastNear(corner) >= 0);
  if (ahead.length === 0 || corners.every(([, , z, w]) => z > w)) return undefined;
  // A corner behind the camera would project to the wrong side, so lines to it end at the near plane.
  const behind = corners.filter((corner) => pastNear(corner) < 0);
  const seen = ahead.concat(ahead.flatMap((a) => behind.map((b) => crossing(a, b, pastNear))));
  const points = seen.map((corner) => onCanvas(corner, pass));
  const box = boxAround(points, isSolid(piece) ? 0 : THIN);
  if (!box) return undefined;
  const nearest = Math.min(...seen.map(([, , z, w]) => z / w));
  if (behind.length === 0) return { box, nearest };
  // What passes the camera has no end on the screen.
  const shown = overlap(box, pass.viewport);
  return shown && { box: shown, nearest };
}

/** It is made of triangles, not of lines or points. */
export function isSolid({ node }: Piece): boolean {
  return !("isLine" in node || "isPoints" in node);
}

/** What is in the pass's opening of a point, a line or a polygon. */
export function inView(polygon: Clip[], { viewport, opening }: Pass): Clip[] {
  const left = ((opening.x - viewport.x) / viewport.width) * 2 - 1;
  const top = 1 - ((opening.y - viewport.y) / viewport.height) * 2;
  const right = left + (opening.width / viewport.width) * 2;
  const bottom = top - (opening.height / viewport.height) * 2;
  const sides: ((point: Clip) => number)[] = [
    pastNear,
    ([, , z, w]) => w - z,
    ([x, , , w]) => x - left * w,
    ([x, , , w]) => right * w - x,
    ([, y, , w]) => top * w - y,
    ([, y, , w]) => y - bottom * w,
  ];
  return cutTo(polygon, sides);
}

/** What is left of it where no side is negative. */
export function cutTo(polygon: Clip[], sides: ((point: Clip) => number)[]): Clip[] {
  let kept = polygon;
  for (const side of sides) {
    kept = kept.flatMap((from, index, all) => {
      const to = all[(index + 1) % all.length] as Clip;
      const start = side(from) >= 0 ? [from] : [];
      return side(from) >= 0 === side(to) >= 0 ? start : [...start, crossing(from, to, side)];
    });
  }
  return kept;
}

export function onCanvas([x, y, , w]: Clip, { viewport }: Pass): Point {
  return {
    x: viewport.x + (viewport.width * (1 + x / w)) / 2,
    y: viewport.y + (viewport.height * (1 - y / w)) / 2,
  };
}

export function clipAt(numbers: number[], index: number): Clip {
  return numbers.slice(index * 4, index * 4 + 4) as Clip;
}

export function holds({ x, y, width, height }: Rect, point: Point): boolean {
  return point.x >= x && point.y >= y && point.x <= x + width && point.y <= y + height;
}

function pastNear([, , z, w]: Clip): number {
  return z + w;
}

function crossing(from: Clip, to: Clip, side: (point: Clip) => number): Clip {
  const share = side(from) / (side(from) - side(to));
  return from.map((value, axis) => value + ((to[axis] as number) - value) * share) as Clip;
}
