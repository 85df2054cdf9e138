/**
 * Works out which texts and images still show. It goes from the last draw to the first, and tries
 * points of each against the clears, fills and opaque images that came after it.
 */

import { opaquePixelsOf } from "../../page/platform/canvas2d/images.ts";
import {
  apply,
  type Box,
  boxOf,
  holds,
  intersect,
  invert,
  isEmpty,
  type Matrix,
} from "../../page/platform/canvas2d/matrix.ts";
import { alphaOfColour } from "../../page/platform/canvas2d/scratch.ts";
import { FILL, STROKE } from "../../page/platform/canvas2d/state.ts";
import { BoxGrid } from "../../util/box-grid.ts";
import type { DisplayList, DrawCall } from "./display-list.ts";
import { isText, shapeOf } from "./shape.ts";

/** What has faded below this is gone. */
const FAINTEST = 0.02;
/** Across and down a draw's box, the centre first. */
const PLACES = [0.5, 0.2, 0.8].flatMap((down) =>
  [0.5, 0.1, 0.9, 0.3, 0.7].map((across) => [across, down] as const),
);
/** These take pixels away, and add none of their own. */
const ERASING = /^destination-(out|in)$/;

/** A text, an image or raw pixels that can still be seen, or that was drawn beside the canvas. */
export interface Shown {
  draw: DrawCall;
  shape: Matrix;
  opacity: number;
  /** Whether it has been cleared or painted over at this point of its canvas. */
  isGoneAt(x: number, y: number): boolean;
}

interface Cover {
  draw: DrawCall;
  index: number;
  shape: Matrix;
  inverse?: Matrix;
}

/** In drawing order. `used` gets the draws that hide a part of them. */
export function shownIn(displayList: DisplayList, used?: Set<DrawCall>): Shown[] {
  const { draws, length, width, height } = displayList;
  const canvas: Box = [0, 0, width, height];
  const covers = new BoxGrid<Cover>();
  const lastFrame = draws[length - 1]?.frame;
  const shown: Shown[] = [];
  const drawnAgain = new Set<string>();
  const sources = new Map<unknown, number>();

  /** How much of draw `index` comes through at a point. */
  function through(index: number, x: number, y: number, hiding?: DrawCall[]): number {
    let left = 1;
    for (const cover of covers.at({ x: x / width, y: y / height })) {
      if (cover.index <= index || left < FAINTEST) break;
      const strength = strengthOf(cover, draws[index] as DrawCall, x, y);
      if (strength > 0) hiding?.push(cover.draw);
      left *= 1 - strength;
    }
    return left;
  }

  function look(draw: DrawCall, index: number, shape: Matrix, box: Box): void {
    const hiding: DrawCall[] = [];
    // What is beside the canvas is never painted over, so it lasts until the next frame draws.
    let most = isEmpty(box) && draw.frame === lastFrame ? 1 : 0;
    for (const [across, down] of isEmpty(box) ? [] : PLACES) {
      const [x, y] = [box[0] + (box[2] - box[0]) * across, box[1] + (box[3] - box[1]) * down];
      most = Math.max(most, through(index, x, y, hiding));
      if (most === 1) break;
    }
    if (most < FAINTEST) return;
    // A game that never clears draws the same thing in the same place over and over.
    if (!sources.has(draw.content)) sources.set(draw.content, sources.size);
    if (draw.frame !== draws[0]?.frame || draw.frame !== lastFrame) {
      const key = `${sources.get(draw.content)} ${draw.kind} ${shape} ${draw.area}`;
      if (drawnAgain.has(key) && draw.frame !== lastFrame) return;
      drawnAgain.add(key);
    }
    for (const cover of hiding) used?.add(cover);
    const isGoneAt = (x: number, y: number): boolean => through(index, x, y) < FAINTEST;
    shown.push({ draw, shape, opacity: most * opacityOf(draw), isGoneAt });
  }

  for (let index = length - 1; index >= 0; index--) {
    const draw = draws[index] as DrawCall;
    const shape = shapeOf(draw);
    const box = intersect(intersect(boxOf(shape, 0, 0, 1, 1), draw.clip), canvas);
    const isShape = draw.kind === "fill" || draw.kind === "clear";
    const isPlaced = Number.isFinite(shape[0] + shape[3] + shape[4] + shape[5]);
    if (!isShape && isPlaced && !ERASING.test(`${draw.operation}`)) look(draw, index, shape, box);
    if (isText(draw) || isEmpty(box) || !draw.clipIsBox) continue;
    const [x, y] = [box[0] / width, box[1] / height];
    covers.add(
      { draw, index, shape },
      { x, y, width: box[2] / width - x, height: box[3] / height - y },
    );
  }
  return shown.reverse();
}

/** The draws without which the canvas would be read differently. */
export function drawsThatShow(displayList: DisplayList): DrawCall[] {
  const kept = new Set<DrawCall>();
  for (const { draw } of shownIn(displayList, kept)) kept.add(draw);
  return displayList.draws.filter((draw) => kept.has(draw));
}

function opacityOf(draw: DrawCall): number {
  const style = isText(draw) && (draw.detail as unknown[])[draw.kind === "text" ? FILL : STROKE];
  return (draw.alpha as number) * (style ? (alphaOfColour(style) ?? 1) : 1);
}

/** How much of `below` the cover takes away at a point, from 0 to 1. */
function strengthOf(cover: Cover, below: DrawCall, x: number, y: number): number {
  const { kind, operation, alpha, content, area, detail, frame } = cover.draw;
  // An image under another of the same frame is still an object of the game, and is only covered.
  if (kind === "image" && below.kind === "image" && frame === below.frame) return 0;
  cover.inverse ??= invert(cover.shape);
  const [across, down] = apply(cover.inverse, x, y);
  if (!holds([0, 0, 1, 1], across, down)) return 0;
  if (kind === "clear" || kind === "pixels" || operation === "copy") return 1;
  if (operation !== "source-over" && operation !== "destination-out") return 0;
  if (kind === "fill") return (alpha as number) * (alphaOfColour(content) ?? 0);
  const [left = 0, top = 0, width = 0, height = 0] = area;
  const isOpaque = detail
    ? (detail as DisplayList).isOpaque
    : opaquePixelsOf(content)?.at(left + across * width, top + down * height);
  return isOpaque ? (alpha as number) : 0;
}
