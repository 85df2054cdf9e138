/** A `Graphics` has no size, only a list of drawing commands. This file replays them as outlines. */

import { cornersOf } from "../../common/rect.ts";
import { IDENTITY, type Matrix, multiply } from "../../page/platform/canvas2d/matrix.ts";
import type { Point } from "../../protocol/input/actions.ts";
import { apply, matrixOf } from "./matrix.ts";
import type { GameObject } from "./types.ts";

export interface Outline {
  points: Point[];
  /** Undefined if it is filled. */
  lineWidth?: number;
}

/** Each command's number in Phaser is its index here. With its name is how many arguments follow it. */
const COMMANDS = [
  ["arc", 7],
  ["beginPath", 0],
  ["closePath", 0],
  ["fillRect", 4],
  ["lineTo", 2],
  ["moveTo", 2],
  ["lineStyle", 3],
  ["fillStyle", 2],
  ["fillPath", 0],
  ["strokePath", 0],
  ["fillTriangle", 6],
  ["strokeTriangle", 6],
  ...Array(2),
  ["save", 0],
  ["restore", 0],
  ["translate", 2],
  ["scale", 2],
  ["rotate", 1],
  ...Array(2),
  ["fillStyle", 8],
  ["lineStyle", 6],
  ["miterLimit", 1],
  ["fillStyle", 5],
  ["fillStyle", 5],
  ["lineStyle", 6],
  ["lineStyle", 6],
  ["lineJoin", 1],
] as ([string, number] | undefined)[];
const ARC_STEPS = 32;
const TURN = Math.PI * 2;

export function outlinesOf(graphics: GameObject): Outline[] {
  const buffer: number[] = Reflect.get(graphics, "commandBuffer");
  const outlines: Outline[] = [];
  const saved: Matrix[] = [];
  let [matrix, lineWidth] = [IDENTITY, 1];
  let path: Point[][] = [];
  const placed = (points: Point[]): Point[] => points.map((point) => apply(matrix, point));
  const extend = (points: Point[]): void => {
    if (path.length === 0) path.push([]);
    path.at(-1)?.push(...placed(points));
  };

  for (let at = 0; at < buffer.length; ) {
    const command = COMMANDS[buffer[at++] as number];
    if (!command) throw new Error(`A Graphics has the unknown command ${buffer[at - 1]}.`);
    const [name, count] = command;
    const [x = 0, y = 0, a = 0, b = 0, c = 0, d = 0] = buffer.slice(at, at + count);
    at += count;
    const width = name.startsWith("stroke") ? lineWidth : undefined;
    if (name === "arc") extend(arcPoints({ x, y }, a, b, c, Boolean(d)));
    else if (name === "beginPath") path = [];
    else if (name === "moveTo") path.push(placed([{ x, y }]));
    else if (name === "lineTo") extend([{ x, y }]);
    else if (name === "lineStyle") lineWidth = x;
    else if (name === "save") saved.push(matrix);
    else if (name === "restore") matrix = saved.pop() ?? IDENTITY;
    else if (name === "translate") matrix = multiply(matrix, matrixOf({ x, y }));
    else if (name === "scale") matrix = multiply(matrix, matrixOf({ scaleX: x, scaleY: y }));
    else if (name === "rotate") matrix = multiply(matrix, matrixOf({ rotation: x }));
    else if (name === "fillRect")
      outlines.push({ points: placed(cornersOf({ x, y, width: a, height: b })) });
    else if (name === "fillTriangle" || name === "strokeTriangle")
      outlines.push({
        points: placed([
          { x, y },
          { x: a, y: b },
          { x: c, y: d },
        ]),
        lineWidth: width,
      });
    else if (name === "fillPath" || name === "strokePath")
      for (const points of path) outlines.push({ points, lineWidth: width });
  }
  return outlines;
}

function arcPoints(
  centre: Point,
  radius: number,
  from: number,
  to: number,
  back: boolean,
): Point[] {
  const forward = back ? from - to : to - from;
  const sweep = (forward < 0 ? TURN + (forward % TURN) : Math.min(forward, TURN)) * (back ? -1 : 1);
  return Array.from({ length: ARC_STEPS + 1 }, (_, step) => {
    const angle = from + (sweep * step) / ARC_STEPS;
    return { x: centre.x + Math.cos(angle) * radius, y: centre.y + Math.sin(angle) * radius };
  });
}

/** A ray from a point inside crosses the outline an odd number of times. */
export function encloses({ points }: Outline, { x, y }: Point): boolean {
  const crossings = points.filter((from, index) => {
    const to = points[(index + 1) % points.length] as Point;
    if (from.y > y === to.y > y) return false;
    return x < from.x + ((to.x - from.x) * (y - from.y)) / (to.y - from.y);
  });
  return crossings.length % 2 === 1;
}
