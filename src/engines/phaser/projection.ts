/**
 * Where an object is on the canvas, in the game's pixels. Several cameras may draw one object, as in
 * a split screen or a minimap. It then counts as being where the first of them that has it in view
 * shows it.
 */

import { boxAround, cornersOf, intersects } from "../../common/rect.ts";
import { IDENTITY, type Matrix, multiply } from "../../page/platform/canvas2d/matrix.ts";
import type { Rect } from "../../protocol/image.ts";
import type { Point } from "../../protocol/input/actions.ts";
import { extentOf, hitAreaOf } from "./extent.ts";
import { is } from "./kinds.ts";
import { apply, matrixOf } from "./matrix.ts";
import { camerasFor, lineageOf, objectsIn, sceneOf } from "./tree.ts";
import type { Camera, GameObject } from "./types.ts";

export interface Projection {
  camera: Camera;
  box: Rect;
  /** False if every camera ignores it, and `camera` only says where it would be. */
  isDrawn: boolean;
}

/** Undefined if it has no extent. */
export function projectionOf(object: GameObject): Projection | undefined {
  let outOfView: Projection | undefined;
  for (const camera of camerasFor(object)) {
    const box = boxOf(object, camera, camera.id);
    if (box && intersects(box, camera)) return { camera, box, isDrawn: true };
    outOfView ??= box && { camera, box, isDrawn: true };
  }
  const [camera] = sceneOf(object).sys.cameras.cameras;
  if (outOfView || !camera) return outOfView;
  const box = boxOf(object, camera, 0);
  return box && { camera, box, isDrawn: false };
}

/** From its own space to its scene's. */
export function worldMatrix(object: GameObject): Matrix {
  return lineageOf(object).reduce((inner, outer) => multiply(localMatrix(outer), inner), IDENTITY);
}

/** From its own space to the canvas. */
export function canvasMatrix(object: GameObject, camera: Camera): Matrix {
  return multiply(cameraMatrix(camera, scrollFactorOf(object)), worldMatrix(object));
}

/** A layer has no place of its own, whatever fields the game gives it. */
function localMatrix(object: GameObject): Matrix {
  return is(object, "Layer") ? IDENTITY : matrixOf(object);
}

function scrollFactorOf(object: GameObject): Point {
  return lineageOf(object).reduce(timesScrollFactor, { x: 1, y: 1 });
}

function timesScrollFactor({ x, y }: Point, object: GameObject): Point {
  return { x: x * (object.scrollFactorX ?? 1), y: y * (object.scrollFactorY ?? 1) };
}

/** The camera's own matrix is as of the last render, with its zoom, turn and shake. */
function cameraMatrix(camera: Camera, factor: Point): Matrix {
  const { matrix, matrixCombined, scrollX, scrollY } = camera;
  const included = matrixCombined ? 1 : 0;
  const scroll = { x: scrollX * (included - factor.x), y: scrollY * (included - factor.y) };
  return multiply((matrixCombined ?? matrix).matrix, matrixOf(scroll));
}

/** Around it and its visible descendants, but for those that the cameras with `ids` ignore. */
function boxOf(top: GameObject, camera: Camera, ids: number): Rect | undefined {
  const points: Point[] = [];
  const stack = [{ object: top, world: worldMatrix(top), factor: scrollFactorOf(top) }];
  for (let next = stack.pop(); next; next = stack.pop()) {
    const { object, world, factor } = next;
    const children = objectsIn(object);
    const extent = children.length === 0 && (extentOf(object) ?? hitAreaOf(object));
    if (extent) {
      const matrix = multiply(cameraMatrix(camera, factor), world);
      for (const corner of cornersOf(extent)) points.push(apply(matrix, corner));
    }
    for (const child of children) {
      if (child.visible === false || child.cameraFilter & ids) continue;
      const inner = multiply(world, localMatrix(child));
      stack.push({ object: child, world: inner, factor: timesScrollFactor(factor, child) });
    }
  }
  return boxAround(points);
}
