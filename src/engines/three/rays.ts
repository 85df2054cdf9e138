/**
 * Finds where the ray through a point of the canvas meets a piece.
 *
 * A bundle may not hold three.js's `Raycaster`. That one also stores bounding spheres in the game's
 * objects and calls their own `raycast`. So triangles are tested here, in clip space, where a ray is
 * a point and a triangle that passes behind the camera needs no special care.
 */
import type { Material } from "three";
import type { Point } from "../../protocol/input/actions.ts";
import { unclipped } from "./clipping-planes.ts";
import { transformed } from "./matrices.ts";
import type { Piece } from "./pieces.ts";
import { type Clip, clipAt, inView, isSolid, onCanvas, THIN } from "./projection.ts";

const [BACK_SIDE, DOUBLE_SIDE] = [1, 2];
/** A prime. Steps of this size visit each primitive once, and far from the one before. */
const STRIDE = 7919;

export interface Intersection {
  /** From -1 at the near plane to 1 at the far one. */
  depth: number;
  material: Material;
  /** Where it is in the piece's textures. */
  uv?: [number, number];
}

/** The nearest intersection. */
export function intersect(piece: Piece, point: Point): Intersection | undefined {
  if (!isSolid(piece)) return intersectThin(piece, point);
  const { viewport } = piece.pass;
  const x = ((point.x - viewport.x) / viewport.width) * 2 - 1;
  const y = 1 - ((point.y - viewport.y) / viewport.height) * 2;
  const { index, start, count } = piece.shape;
  const vertices = verticesOf(piece);
  const at = (place: number, axis: number): number =>
    vertices[(index?.[place] ?? place) * 4 + axis] as number;
  /** How much of the corner opposite this edge is in the point. */
  const weight = (from: number, to: number): number =>
    (at(from, 0) - x * at(from, 3)) * (at(to, 1) - y * at(to, 3)) -
    (at(from, 1) - y * at(from, 3)) * (at(to, 0) - x * at(to, 3));
  let nearest: Intersection | undefined;
  for (let place = start; place + 2 < start + count; place += 3) {
    const a = weight(place + 1, place + 2);
    const b = weight(place + 2, place);
    if (a * b < 0) continue;
    const c = weight(place, place + 1);
    if (a * c < 0 || b * c < 0) continue;
    const mixed = (axis: number): number =>
      (a * at(place, axis) + b * at(place + 1, axis) + c * at(place + 2, axis)) / (a + b + c);
    const depth = mixed(2) / mixed(3);
    if (!(mixed(3) > 0 && depth >= -1 && depth <= (nearest?.depth ?? 1))) continue;
    const material = materialAt(piece, place);
    if (!material || !shows(piece, material, a + b + c > 0)) continue;
    if (unclipped([[x * mixed(3), y * mixed(3), mixed(2), mixed(3)]], piece, material).length > 0)
      nearest = { depth, material, uv: uvAt(piece, place, [a, b, c]) };
  }
  return nearest;
}

/** The middles of those of its triangles, lines or points that the camera sees, spread over it. */
export function* pointsOnPiece(piece: Piece): Iterable<Point> {
  for (const [place, corners] of primitivesOf(piece)) {
    const material = materialAt(piece, place);
    if (!material) continue;
    const shown = inView(unclipped(corners, piece, material), piece.pass);
    const points = shown.map((corner) => onCanvas(corner, piece.pass));
    if (points.length === 0) continue;
    if (isSolid(piece)) {
      const turn = points.reduce((sum, { x, y }, index) => {
        const next = points[(index + 1) % points.length] as Point;
        return sum + next.x * y - x * next.y;
      }, 0);
      if (turn === 0 || !shows(piece, material, turn > 0)) continue;
    }
    const mean = (axis: keyof Point): number =>
      points.reduce((sum, point) => sum + point[axis], 0) / points.length;
    yield { x: mean("x"), y: mean("y") };
  }
}

function intersectThin(piece: Piece, { x, y }: Point): Intersection | undefined {
  const opening = { x: x - THIN, y: y - THIN, width: THIN * 2, height: THIN * 2 };
  const around = { ...piece.pass, opening };
  const material = piece.materials[0] as Material;
  for (const [, corners] of primitivesOf(piece)) {
    const [near] = inView(unclipped(corners, piece, material), around);
    if (near) return { depth: near[2] / near[3], material };
  }
  return undefined;
}

/** Each with the place of its first vertex. */
function* primitivesOf(piece: Piece): Iterable<[number, Clip[]]> {
  const { node, shape } = piece;
  const size = isSolid(piece) ? 3 : "isLine" in node ? 2 : 1;
  const step = size === 2 && !("isLineSegments" in node) ? 1 : size;
  const total = "isLineLoop" in node ? shape.count : Math.floor((shape.count - size) / step) + 1;
  const stride = total % STRIDE === 0 ? 1 : STRIDE;
  for (let turn = 0; turn < total; turn++) {
    const first = ((turn * stride) % total) * step;
    const corners = Array.from({ length: size }, (_, corner) => {
      const place = shape.start + ((first + corner) % shape.count);
      return clipAt(verticesOf(piece), shape.index?.[place] ?? place);
    });
    yield [shape.start + first, corners];
  }
}

function uvAt({ node, shape }: Piece, place: number, weights: number[]): Intersection["uv"] {
  const { uv } = node.geometry.attributes;
  if (!uv || shape.isBox) return undefined;
  const total = weights.reduce((sum, weight) => sum + weight);
  const mixed = (get: "getX" | "getY"): number =>
    weights.reduce(
      (sum, weight, corner) =>
        sum + weight * uv[get](shape.index?.[place + corner] ?? place + corner),
      0,
    ) / total;
  return [mixed("getX"), mixed("getY")];
}

function verticesOf(piece: Piece): number[] {
  piece.vertices ??= transformed(piece.shape.points, piece.toClip);
  return piece.vertices;
}

function materialAt({ node, shape, materials }: Piece, place: number): Material | undefined {
  if (shape.isBox || !Array.isArray(node.material)) return materials[0];
  const group = node.geometry.groups.find(
    ({ start, count }) => place >= start && place < start + count,
  );
  return group && node.material[group.materialIndex ?? 0];
}

function shows(
  { shape, isMirrored }: Piece,
  { side }: Material,
  isAnticlockwise: boolean,
): boolean {
  const isFront = isAnticlockwise !== isMirrored;
  return shape.isBox || side === DOUBLE_SIDE || isFront !== (side === BACK_SIDE);
}
