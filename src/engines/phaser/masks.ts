/** Phaser 3's geometry and bitmap masks, and Phaser 4's mask filters. */

import { contains } from "../../common/rect.ts";
import { invert } from "../../page/platform/canvas2d/matrix.ts";
import type { Point } from "../../protocol/input/actions.ts";
import { alphaAt, isReadable } from "./covers.ts";
import { extentOf } from "./extent.ts";
import { encloses, outlinesOf } from "./graphics.ts";
import { is, isGameObject } from "./kinds.ts";
import { apply } from "./matrix.ts";
import { canvasMatrix } from "./projection.ts";
import type { Camera, Filter, Game, GameObject } from "./types.ts";

type Owner = Camera | GameObject;

/** How much of what is under it a mask keeps at a point, from 0 to 255. Undefined if that is not known. */
type Alpha = number | undefined;

export function maskShapesOf(owner: Owner): GameObject[] {
  const { mask } = owner;
  const ofFilters = [...filtersOn(owner, "internal"), ...filtersOn(owner, "external")];
  return [
    mask?.geometryMask ?? mask?.bitmapMask,
    ...ofFilters.map((each) => each.maskGameObject),
  ].filter((shape): shape is GameObject => Boolean(shape?.scene));
}

/** Whether one of its own masks surely hides this point of the canvas, as `camera` draws it. */
export function isMaskedAt(game: Game, owner: Owner, camera: Camera, point: Point): boolean {
  const { geometryMask, bitmapMask, invertAlpha } = owner.mask ?? {};
  const shape = geometryMask ?? bitmapMask;
  const view = (owner === camera && camera._maskCamera) || camera;
  if (shape && hides(shapeAlpha(game, shape, view, point, !geometryMask), invertAlpha)) return true;
  return (["internal", "external"] as const).some((side) =>
    filtersOn(owner, side).some((filter) => {
      const place = placeIn(side === "internal" ? owner : camera, camera, point);
      return place !== undefined && hides(filterAlpha(game, filter, place), filter.invert);
    }),
  );
}

function hides(alpha: Alpha, isInverted: boolean | undefined): boolean {
  return alpha === (isInverted ? 255 : 0);
}

function filtersOn({ filters, renderFilters }: Owner, side: "internal" | "external"): Filter[] {
  const all = renderFilters === false ? [] : (filters?.[side]?.list ?? []);
  return all.filter(({ active, renderNode }) => active && renderNode === "FilterMask");
}

/** A point in the picture that a filter works on, and that picture's size. */
interface Place extends Point {
  width: number;
  height: number;
}

/** That picture is the camera's view, but for an internal filter of an object that has a size. */
function placeIn(owner: Owner, camera: Camera, point: Point): Place | undefined {
  if (isGameObject(owner) && owner.filtersAutoFocus === false) return undefined;
  if (!isGameObject(owner) || owner.filtersFocusContext)
    return {
      x: point.x - camera.x,
      y: point.y - camera.y,
      width: camera.width,
      height: camera.height,
    };
  const { width = 0, height = 0, displayOriginX = 0, displayOriginY = 0, flipX, flipY } = owner;
  const local = apply(invert(canvasMatrix(owner, camera)), point);
  const [x, y] = [local.x + displayOriginX, local.y + displayOriginY];
  return { x: flipX ? width - x : x, y: flipY ? height - y : y, width, height };
}

function filterAlpha(game: Game, filter: Filter, { x, y, width, height }: Place): Alpha {
  const { maskGameObject: shape, viewCamera, glTexture } = filter;
  if (shape) {
    const view = viewCamera ?? shape.scene?.sys.cameras.cameras[0];
    return view && shapeAlpha(game, shape, view, { x: x + view.x, y: y + view.y }, true);
  }
  // A texture is stretched over the picture.
  for (const { key, source } of Object.values(game.textures.list)) {
    const [first] = source;
    if (!first || first.glTexture !== glTexture || !isReadable(first.image)) continue;
    const [column, row] = [(x / width) * first.width, (y / height) * first.height];
    return (
      game.textures.getPixelAlpha(Math.floor(column), Math.floor(row), key, "__BASE") ?? undefined
    );
  }
  return undefined;
}

/** A geometry mask takes an image's whole rectangle, and the others go `byPixels`. */
function shapeAlpha(
  game: Game,
  shape: GameObject,
  camera: Camera,
  point: Point,
  byPixels: boolean,
): Alpha {
  if (!shape.scene) return undefined;
  const local = apply(invert(canvasMatrix(shape, camera)), point);
  const outlines = is(shape, "Graphics") ? outlinesOf(shape) : undefined;
  if (outlines?.every(({ lineWidth }) => lineWidth === undefined))
    return outlines.some((outline) => encloses(outline, local)) ? 255 : 0;
  const extent = extentOf(shape);
  if (extent && !contains(extent, local)) return 0;
  const alpha = byPixels ? alphaAt(game, shape, local) : undefined;
  return alpha && alpha * (shape.alpha ?? 1);
}
