import { boxAround } from "../../common/rect.ts";
import type { Rect } from "../../protocol/image.ts";
import type { Point } from "../../protocol/input/actions.ts";
import { roundTo } from "../../util/numbers.ts";
import type { SceneNode } from "./adapter.ts";
import type { PlaceMap } from "./capabilities.ts";
import { Geometry } from "./geometry.ts";
import type { Scene } from "./scene.ts";
import { gameArea } from "./stage-dom.ts";

/**
 * Its upright box in pointer coordinates, or counted `from` a point of the viewport. Undefined if it
 * is hidden, or has no place or size.
 */
export function pointerBoxOf(scene: Scene, object: object, from?: Point): Rect | undefined {
  const { graph } = scene;
  if (!scene.isOnStage(object) || graph.hiddenBy(object)) return undefined;
  const geometry = Geometry.of(graph, object);
  const { area } = geometry;
  const box = area && outlineOf(geometry, object);
  if (!box) return undefined;
  const origin = from ?? graph.snapshot.once("origin", undefined, () => gameArea(scene));
  const round = (pixels: number): number => roundTo(pixels, 2);
  return {
    x: round(area.x - origin.x + box.x * area.width),
    y: round(area.y - origin.y + box.y * area.height),
    width: round(box.width * area.width),
    height: round(box.height * area.height),
  };
}

/** In fractions of its canvas. A hit area that draws nothing has places, though no bounds. */
export function outlineOf(geometry: Geometry, node: SceneNode): Rect | undefined {
  const box = geometry.box(node);
  if (box.width > 0 && box.height > 0) return box;
  const placeAt = geometry.placesOf(node);
  return placeAt && boxOfPlaces(placeAt);
}

export function boxOfPlaces(placeAt: PlaceMap): Rect | undefined {
  return boxAround([placeAt(0, 0), placeAt(1, 0), placeAt(0, 1), placeAt(1, 1)]);
}
