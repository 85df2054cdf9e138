/** What is certainly opaque: a camera's background, a filled rectangle, and an image's solid pixels. */

import { boxAround, contains, cornersOf } from "../../common/rect.ts";
import { invert, multiply } from "../../page/platform/canvas2d/matrix.ts";
import type { Point } from "../../protocol/input/actions.ts";
import { BoxGrid } from "../../util/box-grid.ts";
import { extentOf } from "./extent.ts";
import { is } from "./kinds.ts";
import { apply, matrixOf } from "./matrix.ts";
import { canvasMatrix, projectionOf } from "./projection.ts";
import { camerasOf, isDrawn, lineageOf, objectsBelow } from "./tree.ts";
import type { Camera, Game, GameObject } from "./types.ts";

interface Cover {
  /** Its place among all that is drawn. */
  order: number;
  isSolidAt(point: Point): boolean;
}

/** Makes a test of whether something opaque is drawn over an object, at a point in the game's pixels. */
export function coverTest(game: Game): (object: GameObject, point: Point) => boolean {
  const { width, height } = game.scale.baseSize;
  const toFractions = matrixOf({ scaleX: 1 / width, scaleY: 1 / height });
  const covers = new BoxGrid<Cover>();
  const orders = new Map<Camera, Map<GameObject, number>>();
  let order = 0;
  for (const scene of game.scene.scenes.filter(isDrawn)) {
    for (const camera of camerasOf(scene)) {
      const ofCamera = new Map<GameObject, number>();
      orders.set(camera, ofCamera);
      const inView = (point: Point): boolean => contains(camera, point);
      const view = boxAround(cornersOf(camera).map((corner) => apply(toFractions, corner)));
      if (view && isPlain(camera) && camera.backgroundColor.alphaGL >= 1)
        covers.add({ order: order++, isSolidAt: inView }, view);
      for (const object of objectsBelow(scene, camera)) {
        ofCamera.set(object, ++order);
        const extent = mayBeSolid(object) && isPlain(camera) && extentOf(object);
        if (!extent) continue;
        const matrix = canvasMatrix(object, camera);
        const toGrid = multiply(toFractions, matrix);
        const box = boxAround(cornersOf(extent).map((corner) => apply(toGrid, corner)));
        const isSolidAt = (point: Point): boolean => {
          const local = apply(invert(matrix), point);
          return inView(point) && contains(extent, local) && isSolid(game, object, local);
        };
        if (box) covers.add({ order, isSolidAt }, box);
      }
      order++;
    }
  }
  return (object, point) => {
    const own = orders.get(projectionOf(object)?.camera as Camera)?.get(object) ?? Infinity;
    for (const cover of covers.at(apply(toFractions, point)))
      if (cover.order > own && cover.isSolidAt(point)) return true;
    return false;
  };
}

function mayBeSolid(object: GameObject): boolean {
  const isFilled = is(object, "Rectangle") && Reflect.get(object, "isFilled");
  return (isImage(object) || isFilled) && lineageOf(object).every(isPlain);
}

/** Nothing makes it see-through. A blend mode of -1 leaves the mode as it is. */
function isPlain({ alpha = 1, blendMode = 0, mask, filters }: Partial<GameObject>): boolean {
  return (
    alpha >= 1 &&
    blendMode <= 0 &&
    !mask &&
    !filters?.external?.list.length &&
    !filters?.internal?.list.length
  );
}

function isSolid(game: Game, object: GameObject, local: Point): boolean {
  if (is(object, "Rectangle") || !object.frame) return Reflect.get(object, "fillAlpha") >= 1;
  return alphaAt(game, object, local) === 255;
}

/** Of an image's pixel, from 0 to 255. Undefined for any other object. */
export function alphaAt(game: Game, object: GameObject, local: Point): number | undefined {
  const { frame, flipX, flipY, displayOriginX = 0, displayOriginY = 0 } = object;
  if (!frame || !isImage(object) || !isReadable(frame.source.image)) return undefined;
  const [x, y] = [local.x + displayOriginX, local.y + displayOriginY];
  const [column, row] = [flipX ? frame.realWidth - x : x, flipY ? frame.realHeight - y : y];
  const { texture, name } = frame;
  return game.textures.getPixelAlpha(Math.floor(column), Math.floor(row), texture.key, name) ?? 0;
}

export function isReadable(image: unknown): boolean {
  return image instanceof HTMLImageElement || image instanceof HTMLCanvasElement;
}

function isImage(object: GameObject): boolean {
  return (is(object, "Image") || is(object, "Sprite")) && !is(object, "RenderTexture");
}
