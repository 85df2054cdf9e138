import type { Bounds, Container, Matrix, PointData, RenderLayer } from "pixi.js";
import { worldMatrix } from "./extent.ts";
import { NEARLY_OPAQUE, type OpacityTest, Paints } from "./opacity.ts";
import { unwrap } from "./unwrap.ts";
import type { View } from "./view.ts";

/** Covers are filed in a grid with this many cells a side, so a point meets only those near it. */
const CELLS = 32;

interface Drawn {
  node: Container;
  /** Its place in the order of drawing. */
  order: number;
  /** A mask or a filter may undo it, so it hides only what is drawn from here on, inside the same one. */
  hidesFrom: number;
}

interface Cover extends Drawn {
  box: Bounds;
  /** Made when it is first asked. Null if it is nowhere opaque. */
  paint?: { matrix: Matrix; isOpaqueAt: OpacityTest } | null;
}

/** Makes a test of whether something certainly opaque is drawn over one of `subjects` at a point. */
export function coverTest(
  { renderer, roots }: View,
  subjects: readonly Container[],
): (subject: Container, point: PointData) => boolean {
  const { orders, later } = drawOrder(roots, new Set(subjects));
  const paints = new Paints(renderer);
  const { width, height } = renderer.screen;
  const cellOf = (at: number, size: number): number =>
    Math.max(0, Math.min(CELLS - 1, Math.floor((at / size) * CELLS)));
  const grid = Array.from({ length: CELLS * CELLS }, (): Cover[] => []);
  for (const { node, order, hidesFrom } of later.reverse()) {
    const box = node.getBounds();
    if (box.maxX < 0 || box.maxY < 0 || box.minX > width || box.minY > height) continue;
    const cover = { node, order, hidesFrom, box };
    for (let row = cellOf(box.minY, height); row <= cellOf(box.maxY, height); row++) {
      for (let column = cellOf(box.minX, width); column <= cellOf(box.maxX, width); column++)
        grid[row * CELLS + column]?.push(cover);
    }
  }

  function hides(cover: Cover, point: PointData): boolean {
    if (!cover.box.containsPoint(point.x, point.y)) return false;
    if (cover.paint === undefined) {
      const isOpaqueAt = isPlainlyDrawn(cover.node) && paints.of(cover.node);
      cover.paint = isOpaqueAt ? { matrix: worldMatrix(cover.node), isOpaqueAt } : null;
    }
    return cover.paint?.isOpaqueAt(cover.paint.matrix.applyInverse(point)) === true;
  }

  return (subject, point) => {
    const order = orders.get(subject) ?? Infinity;
    for (const cover of grid[cellOf(point.y, height) * CELLS + cellOf(point.x, width)] ?? []) {
      if (cover.order <= order) break;
      if (cover.hidesFrom <= order && hides(cover, point)) return true;
    }
    return false;
  };
}

/** When each subject is drawn, and all that has pixels and is drawn after the first of them. */
function drawOrder(
  roots: readonly Container[],
  subjects: ReadonlySet<Container>,
): { orders: Map<Container, number>; later: Drawn[] } {
  const orders = new Map<Container, number>();
  const later: Drawn[] = [];
  let count = 0;
  function visit(node: Container, effectsFrom: number): void {
    if (!node.visible || !node.renderable || !node.includeInBuild) return;
    const order = count++;
    const hidesFrom = node.effects?.length ? order : effectsFrom;
    if (subjects.has(node)) orders.set(node, order);
    else if (node.renderPipeId && orders.size > 0) later.push({ node, order, hidesFrom });
    const members = (node as unknown as Partial<RenderLayer>).renderLayerChildren;
    for (const child of members ?? sorted(node)) {
      if (members || !child.parentRenderLayer) visit(unwrap(child), hidesFrom);
    }
  }
  for (const root of roots) visit(unwrap(root), 0);
  return { orders, later };
}

/** Pixi sorts only when it renders. */
function sorted({ children, sortableChildren, sortDirty }: Container): Container[] {
  return sortableChildren && sortDirty
    ? [...children].sort((a, b) => a.zIndex - b.zIndex)
    : children;
}

function isPlainlyDrawn(node: Container): boolean {
  let alpha = 1;
  for (let at: Container | null = node; at; at = at.parent) {
    const blends = at.blendMode !== "inherit" && at.blendMode !== "normal";
    if (!at.visible || !at.renderable || at.culled || blends) return false;
    alpha *= at.alpha;
  }
  return alpha >= NEARLY_OPAQUE;
}
