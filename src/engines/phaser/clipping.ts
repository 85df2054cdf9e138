/** Boxes and clipping as the host takes them, in fractions of the canvas. */

import { boxAround, contains, cornersOf, pointIn, relativeTo } from "../../common/rect.ts";
import { invert } from "../../page/platform/canvas2d/matrix.ts";
import { contentRect } from "../../page/platform/canvases.ts";
import type { Clipping } from "../../page/scene/capabilities.ts";
import { NO_BOX, type Rect, WHOLE } from "../../protocol/image.ts";
import type { Point } from "../../protocol/input/actions.ts";
import { coverTest } from "./covers.ts";
import { extentOf } from "./extent.ts";
import { encloses, outlinesOf } from "./graphics.ts";
import { is, isGame, isGameObject } from "./kinds.ts";
import { apply } from "./matrix.ts";
import { elementOf } from "./picking.ts";
import { canvasMatrix, projectionOf } from "./projection.ts";
import { camerasOf, lineageOf } from "./tree.ts";
import type { Camera, Game, GameObject, Masked, PhaserNode } from "./types.ts";

interface Mask {
  shape: GameObject;
  inverted: boolean;
  /** The camera that draws the shape, if that is not the one that draws the object. */
  camera?: Camera;
}

/** A scene's box is that of its cameras. */
export function boundsOf(game: Game, node: PhaserNode): Rect {
  if (isGame(node)) return WHOLE;
  const element = elementOf(node);
  if (element && game.canvas)
    return relativeTo(element.getBoundingClientRect(), contentRect(game.canvas));
  const box = isGameObject(node)
    ? projectionOf(node)?.box
    : boxAround(camerasOf(node).flatMap(cornersOf));
  const { width, height } = game.scale.baseSize;
  return box ? relativeTo(box, { x: 0, y: 0, width, height }) : NO_BOX;
}

export function clipping(game: Game): Clipping<PhaserNode> {
  const size = game.scale.baseSize;
  const inPixels = ({ x, y }: Point): Point => ({ x: x * size.width, y: y * size.height });
  return {
    placesOf: (node) => {
      const box = boundsOf(game, node);
      if (!(box.width > 0 && box.height > 0)) return undefined;
      const own = isGameObject(node) && !elementOf(node) && extentOf(node);
      const camera = own && projectionOf(node)?.camera;
      if (!own || !camera) return (across, down) => pointIn(box, across, down);
      const matrix = canvasMatrix(node, camera);
      return (across, down) => {
        const { x, y } = apply(matrix, pointIn(own, across, down));
        return { x: x / size.width, y: y / size.height };
      };
    },
    isCutOff: (node, point) => isGameObject(node) && isCutOff(node, inPixels(point)),
    masksOf: (node) =>
      isGameObject(node)
        ? lineageOf(node)
            .flatMap(masksOn)
            .map(({ shape }) => shape)
        : [],
    paintedOver: () => {
      const isCovered = coverTest(game);
      return { isCovered: (node, point) => isGameObject(node) && isCovered(node, inPixels(point)) };
    },
  };
}

function isCutOff(object: GameObject, point: Point): boolean {
  const shown = projectionOf(object);
  if (!shown || elementOf(object)) return false;
  const { camera, isDrawn } = shown;
  if (!isDrawn || !contains(camera, point)) return true;
  const onCamera = masksOn(camera).map((mask) => ({ camera: camera._maskCamera, ...mask }));
  return [...onCamera, ...lineageOf(object).flatMap(masksOn)].some((mask) =>
    hides(mask, mask.camera ?? camera, point),
  );
}

/** An internal mask filter is stretched over its object, so it says nothing of the canvas. */
function masksOn({ mask, filters }: Masked): Mask[] {
  const own = mask?.geometryMask ?? mask?.bitmapMask;
  const masks: Mask[] = own ? [{ shape: own, inverted: mask?.invertAlpha === true }] : [];
  for (const { active, maskGameObject: shape, invert, viewCamera } of filters?.external?.list ??
    []) {
    if (active && shape?.scene) {
      const camera = viewCamera ?? shape.scene.sys.cameras.cameras[0];
      masks.push({ shape, inverted: invert === true, camera });
    }
  }
  return masks.filter(({ shape }) => shape.scene);
}

/** Of an image only the rectangle is known, so any point inside it may show. */
function hides({ shape, inverted }: Mask, camera: Camera, point: Point): boolean {
  const local = apply(invert(canvasMatrix(shape, camera)), point);
  const outlines = is(shape, "Graphics") ? outlinesOf(shape) : undefined;
  if (outlines?.every(({ lineWidth }) => lineWidth === undefined))
    return outlines.some((outline) => encloses(outline, local)) === inverted;
  const extent = extentOf(shape);
  return !inverted && extent !== undefined && !contains(extent, local);
}
