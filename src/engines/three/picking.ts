import type { Material, Object3D } from "three";
import type { Hit } from "../../page/scene/capabilities.ts";
import type { Point } from "../../protocol/input/actions.ts";
import { BoxGrid } from "../../util/box-grid.ts";
import { isClearAt } from "./cut-outs.ts";
import { isSeeThrough } from "./materials.ts";
import { receiverOf } from "./nodes.ts";
import type { Pass } from "./passes.ts";
import { type Piece, piecesOf } from "./pieces.ts";
import { extentOf, holds, isSolid } from "./projection.ts";
import { intersect, pointsOnPiece } from "./rays.ts";

/** How many points of an object's own are tried, when all those of its box fail. */
const MOST_POINTS = 48;
/** Depths that are closer than this are the same, and what is drawn later is in front. */
const SAME_DEPTH = 1e-12;

interface Crossed {
  node: Object3D;
  depth: number;
  material: Material;
  hides: boolean;
}

/** Makes a test of what the ray through a point of the canvas meets, up to the first opaque thing. */
export function hitTester(passes: readonly Pass[]): (point: Point) => Hit<Object3D> | undefined {
  const fromFront = passes.map((pass) => ({ pass, grid: gridByDepth(pass) })).reverse();
  return (point) => {
    const reached: Object3D[] = [];
    let cover: Object3D | undefined;
    for (const { pass, grid } of fromFront) {
      if (!holds(pass.opening, point)) continue;
      for (const { node, hides } of crossedAt(grid.at(point), point)) {
        reached.push(node);
        if (hides) cover = node;
        if (cover) break;
      }
      if (pass.isOpaque) cover ??= reached.at(-1) ?? pass.root;
      if (cover) break;
    }
    const struck = cover ?? reached[0];
    return struck && { struck, receiver: reached.map(receiverOf).find(Boolean) ?? struck, reached };
  };
}

/** Those of `points` where a ray meets the node, whatever is in front. Then more of its own. */
export function* pointsOn(top: Object3D, passes: Pass[], points: Point[]): Iterable<Point> {
  const pieces = passes
    .flatMap((pass) => [...piecesOf(top, pass)])
    .flatMap((piece) => {
      const box = extentOf(piece)?.box;
      return box ? [{ piece, box }] : [];
    });
  for (const point of points) {
    const near = pieces.filter(
      ({ piece, box }) => holds(box, point) && holds(piece.pass.opening, point),
    );
    if (near.some(({ piece }) => intersect(piece, point))) yield point;
  }
  const onCanvas = pieces.filter(
    ({ box }) => box.x < 1 && box.y < 1 && box.x + box.width > 0 && box.y + box.height > 0,
  );
  const each = Math.ceil(MOST_POINTS / onCanvas.length);
  let given = 0;
  for (const { piece } of onCanvas) {
    const last = given + each;
    for (const point of pointsOnPiece(piece)) {
      yield point;
      if (++given === MOST_POINTS) return;
      if (given === last) break;
    }
  }
}

function gridByDepth(pass: Pass): BoxGrid<{ piece: Piece; nearest: number }> {
  const entries = [...piecesOf(pass.root, pass, { withUnseen: true })].flatMap((piece) => {
    const extent = extentOf(piece);
    if (!extent) return [];
    return [{ piece, box: extent.box, nearest: forcedDepth(piece) ?? extent.nearest }];
  });
  const grid = new BoxGrid<{ piece: Piece; nearest: number }>();
  for (const entry of entries.sort((a, b) => a.nearest - b.nearest)) grid.add(entry, entry.box);
  return grid;
}

/** From the front. It may leave out what is behind something opaque. */
function crossedAt(
  candidates: Iterable<{ piece: Piece; nearest: number }>,
  point: Point,
): Crossed[] {
  const crossed: Crossed[] = [];
  let hiddenBeyond = Infinity;
  for (const { piece, nearest } of candidates) {
    if (nearest > hiddenBeyond + SAME_DEPTH) break;
    const intersection = intersect(piece, point);
    if (!intersection) continue;
    const { material, uv } = intersection;
    const depth = forcedDepth(piece) ?? intersection.depth;
    const isOpaque = isSolid(piece) && !piece.shape.isBox && !isSeeThrough(material);
    const hides = isOpaque && !(uv && isClearAt(material, uv));
    if (hides) hiddenBeyond = Math.min(hiddenBeyond, depth);
    crossed.push({ node: piece.node, depth, material, hides });
  }
  return crossed.sort((a, b) =>
    Math.abs(a.depth - b.depth) > SAME_DEPTH ? a.depth - b.depth : drawnLater(b, a),
  );
}

/** Without a depth test an object is an overlay, or a backdrop if it is drawn first. */
function forcedDepth({ node, materials }: Piece): number | undefined {
  if (materials.some(({ depthTest }) => depthTest)) return undefined;
  return node.renderOrder < 0 ? 2 : -2;
}

function drawnLater(a: Crossed, b: Crossed): number {
  const transparent = Number(a.material.transparent) - Number(b.material.transparent);
  return transparent || a.node.renderOrder - b.node.renderOrder || a.node.id - b.node.id;
}
