import type { Size } from "../../../protocol/image.ts";

/** A vertex in clip space. */
export type Position = readonly [x: number, y: number, z: number, w: number];
type Edge = readonly [Position, Position];

/** A triangle may fall short of the viewport's edge by this many pixels and still reach every sample. */
const TOLERANCE = 1 / 32;

/** Whether one triangle, or two that share an edge, reach every pixel. If in doubt, false. */
export function coversViewport(
  triangles: readonly (readonly (Position | undefined)[])[],
  { width, height }: Size,
  cullsClockwise: boolean,
): boolean {
  const edges = triangles.flatMap(([a, b, c]): Edge[] => {
    if (!isUnclipped(a) || !isUnclipped(b) || !isUnclipped(c)) return [];
    const turn = side([a, b], c[0], c[1]);
    if (turn > 0) return edgesOf(a, b, c);
    return turn < 0 && !cullsClockwise ? edgesOf(a, c, b) : [];
  });
  const outline = edges.filter(([a, b]) => !edges.some(([c, d]) => isSame(a, d) && isSame(b, c)));
  const [x, y] = [1 - (2 * TOLERANCE) / width, 1 - (2 * TOLERANCE) / height];
  const hasCornersInside = (edge: Edge): boolean =>
    [x, -x].every((cornerX) => [y, -y].every((cornerY) => side(edge, cornerX, cornerY) >= 0));
  return outline.length > 0 && outline.every(hasCornersInside);
}

function edgesOf(a: Position, b: Position, c: Position): Edge[] {
  return [
    [a, b],
    [b, c],
    [c, a],
  ];
}

/** Flat, between the near and the far plane, and not so far out that precision is lost. */
function isUnclipped(position: Position | undefined): position is Position {
  const [x = 0, y = 0, z = 0, w] = position ?? [];
  return w === 1 && Math.abs(z) <= 1 && Math.abs(x) <= 16 && Math.abs(y) <= 16;
}

/** Positive if the point is to the left of the edge. */
function side([from, to]: Edge, x: number, y: number): number {
  return (to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0]);
}

function isSame(a: Position, b: Position): boolean {
  return a[0] === b[0] && a[1] === b[1];
}
