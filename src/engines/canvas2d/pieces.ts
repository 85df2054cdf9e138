/** Turns a display list into a flat list of what it shows, following one canvas drawn into another. */
import {
  apply,
  type Box,
  boxOf,
  holds,
  intersect,
  invert,
  isEmpty,
  isUpright,
  type Matrix,
  multiply,
} from "../../page/platform/canvas2d/matrix.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { DisplayList, type DrawCall } from "./display-list.ts";
import { isText, lineOf } from "./shape.ts";
import { shownIn } from "./visibility.ts";

/** One text or image, in the pixels of the canvas that is being read. */
export interface Piece {
  draw: DrawCall;
  /** Maps the unit square to the canvas. */
  shape: Matrix;
  opacity: number;
  isCutOff(x: number, y: number): boolean;
  text?: string;
  line?: { matrix: Matrix; advance: number };
  /** The x, y, width and height of the part of an image that is drawn. */
  cell?: readonly number[];
}

const known = new WeakMap<DisplayList, Piece[]>();

/** In drawing order. */
export function piecesOf(displayList: DisplayList): Piece[] {
  if (known.has(displayList)) return known.get(displayList) as Piece[];
  const pieces: Piece[] = [];
  for (const { draw, shape, opacity, isGoneAt } of shownIn(displayList)) {
    const isCutOff = (x: number, y: number): boolean => !holds(draw.clip, x, y) || isGoneAt(x, y);
    const piece: Piece = { draw, shape, opacity, isCutOff };
    if (isText(draw)) Object.assign(piece, { text: draw.content, line: lineOf(draw) });
    if (draw.kind === "image") piece.cell = draw.area.slice(0, 4);
    const source = draw.detail instanceof DisplayList ? draw.detail : undefined;
    // A busy canvas that is drawn many times multiplies its pieces.
    const isFull = pieces.length > LIMITS.scene.drawCalls;
    const inner = source && !isFull ? piecesWithin(piece, source) : [];
    if (source && (isFull || source.isIncomplete)) displayList.isIncomplete = true;
    for (const each of inner.length > 0 ? inner : [piece]) pieces.push(each);
  }
  known.set(displayList, pieces);
  return pieces;
}

/** What is in the part of a canvas that `outer` shows. */
function piecesWithin(outer: Piece, displayList: DisplayList): Piece[] {
  const [x = 0, y = 0, width = 0, height = 0] = outer.draw.area;
  const part: Box = [x, y, x + width, y + height];
  const toOuter = multiply(outer.shape, invert([width, 0, 0, height, x, y]));
  const toInner = invert(toOuter);
  const isWhole = width >= displayList.width && height >= displayList.height;
  const pieces: Piece[] = [];
  for (const inner of piecesOf(displayList)) {
    const shared = intersect(boxOf(inner.shape, 0, 0, 1, 1), part);
    if (isEmpty(shared)) continue;
    const { line, shape, cell } = isWhole ? inner : cropped(inner, shared);
    pieces.push({
      ...inner,
      cell,
      shape: multiply(toOuter, shape),
      line: line && { ...line, matrix: multiply(toOuter, line.matrix) },
      opacity: inner.opacity * outer.opacity,
      isCutOff(across, down) {
        const point = apply(toInner, across, down);
        return outer.isCutOff(across, down) || !holds(part, ...point) || inner.isCutOff(...point);
      },
    });
  }
  return pieces;
}

/** A sprite that is cut from a copy of its sheet is a cell of that sheet. */
function cropped(piece: Piece, [left, top, right, bottom]: Box): Piece {
  const { cell, shape } = piece;
  if (!cell || !isUpright(shape)) return piece;
  const [x = 0, y = 0, width = 0, height = 0] = cell;
  const [a, b, c, d] = boxOf(invert(shape), left, top, right - left, bottom - top);
  return {
    ...piece,
    shape: multiply(shape, [c - a, 0, 0, d - b, a, b]),
    cell: [x + a * width, y + b * height, (c - a) * width, (d - b) * height],
  };
}
