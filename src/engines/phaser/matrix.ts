/** 2D transforms. Phaser's own methods for them write into matrices that the game shares. */
import type { Matrix } from "../../page/platform/canvas2d/matrix.ts";
import type { Point } from "../../protocol/input/actions.ts";

export interface Placement {
  x?: number;
  y?: number;
  rotation?: number;
  scaleX?: number;
  scaleY?: number;
}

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

export function apply(matrix: Matrix, { x, y }: Point): Point {
  return {
    x: matrix[0] * x + matrix[2] * y + matrix[4],
    y: matrix[1] * x + matrix[3] * y + matrix[5],
  };
}
