/** Boxes and clipping as the host takes them, in fractions of the canvas. */

import { boxAround, contains, cornersOf, pointIn, relativeTo } from "../../common/rect.ts";
import { contentRect } from "../../page/platform/canvases.ts";
import type { Clipping } from "../../page/scene/capabilities.ts";
import { NO_BOX, type Rect, WHOLE } from "../../protocol/image.ts";
import type { Point } from "../../protocol/input/actions.ts";
import { coverTest } from "./covers.ts";
import { extentOf } from "./extent.ts";
import { isGame, isGameObject } from "./kinds.ts";
import { isMaskedAt, maskShapesOf } from "./masks.ts";
import { apply } from "./matrix.ts";
import { elementOf } from "./picking.ts";
import { canvasMatrix, projectionOf } from "./projection.ts";
import { camerasOf, lineageOf } from "./tree.ts";
import type { Game, GameObject, PhaserNode } from "./types.ts";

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
    isCutOff: (node, point) => isGameObject(node) && isCutOff(game, node, inPixels(point)),
    masksOf: (node) => (isGameObject(node) ? lineageOf(node).flatMap(maskShapesOf) : []),
    paintedOver: () => {
      const isCovered = coverTest(game);
      return { isCovered: (node, point) => isGameObject(node) && isCovered(node, inPixels(point)) };
    },
  };
}

function isCutOff(game: Game, object: GameObject, point: Point): boolean {
  const shown = projectionOf(object);
  if (!shown || elementOf(object)) return false;
  const { camera, isDrawn } = shown;
  if (!isDrawn || !contains(camera, point)) return true;
  return [camera, ...lineageOf(object)].some((owner) => isMaskedAt(game, owner, camera, point));
}
