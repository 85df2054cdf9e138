import type { Material, Plane } from "three";
import type { Piece } from "./pieces.ts";
import { type Clip, cutTo } from "./projection.ts";

/** What the renderer's and the material's clipping planes leave of a point, a line or a polygon. */
export function unclipped(polygon: Clip[], { pass, toWorld }: Piece, material: Material): Clip[] {
  const own = (pass.clipsLocally && material.clippingPlanes) || [];
  if (pass.planes.length + own.length === 0) return polygon;
  const { elements } = toWorld();
  const sideOf =
    ({ normal: { x, y, z }, constant }: Plane) =>
    (point: Clip): number => {
      const world = (axis: number): number =>
        point.reduce((sum, value, at) => sum + value * (elements[at * 4 + axis] as number), 0);
      return x * world(0) + y * world(1) + z * world(2) + constant * world(3);
    };
  const kept = cutTo(polygon, pass.planes.map(sideOf));
  if (!material.clipIntersection || own.length === 0) return cutTo(kept, own.map(sideOf));
  // Only what all of them clip is gone.
  return own.map((plane) => cutTo(kept, [sideOf(plane)])).find(({ length }) => length > 0) ?? [];
}
