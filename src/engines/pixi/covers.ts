import type { Container, Matrix, PointData, RenderLayer } from "pixi.js";
import { BoxGrid } from "../../util/box-grid.ts";
import { inFractions, worldMatrix } from "./extent.ts";
import { NEARLY_OPAQUE, type OpacityTest } from "./opacity.ts";
import type { Screen } from "./passes.ts";
import type { Release } from "./release.ts";
import { unwrap } from "./unwrap.ts";

interface Drawn {
  node: Container;
  /** Its place in the order of drawing. */
  order: number;
  /** A mask or a filter may undo it, so it hides only what is drawn from here on, inside the same one. */
  hidesFrom: number;
}

interface Cover extends Drawn {
  /** Made when it is first asked. Null if it is nowhere opaque. */
  paint?: { matrix: Matrix; isOpaqueAt: OpacityTest } | null;
}

/**
 * Makes a test of whether something certainly opaque is drawn over one of `subjects` at a point.
 * Games leave whole screens in the tree under the one that is shown, and their texts would be
 * described too. Boxes cannot tell, since a frame or a vignette has the box of a solid panel.
 */
export function coverTest(
  { renderer, roots }: Screen,
  release: Release,
  subjects: readonly Container[],
): (subject: Container, point: PointData) => boolean {
  const { orders, later } = drawOrder(release, roots, new Set(subjects));
  const opacityOf = release.opacityReader(renderer);
  const { width, height } = renderer.screen;
  const covers = new BoxGrid<Cover>();
  for (const drawn of later.reverse())
    covers.add(drawn, inFractions(release.boundsOf(drawn.node), renderer.screen));

  function hides(cover: Cover, point: PointData): boolean {
    if (cover.paint === undefined) {
      const isOpaqueAt = isPlainlyDrawn(release, cover.node) && opacityOf(cover.node);
      cover.paint = isOpaqueAt ? { matrix: worldMatrix(cover.node), isOpaqueAt } : null;
    }
    return cover.paint?.isOpaqueAt(cover.paint.matrix.applyInverse(point)) === true;
  }

  return (subject, point) => {
    const order = orders.get(subject) ?? Infinity;
    for (const cover of covers.at(point)) {
      if (cover.order <= order) break;
      if (cover.hidesFrom <= order && hides(cover, { x: point.x * width, y: point.y * height }))
        return true;
    }
    return false;
  };
}

/** When each subject is drawn, and all that has pixels and is drawn after the first of them. */
function drawOrder(
  release: Release,
  roots: readonly Container[],
  subjects: ReadonlySet<Container>,
): { orders: Map<Container, number>; later: Drawn[] } {
  const orders = new Map<Container, number>();
  const later: Drawn[] = [];
  let count = 0;
  function visit(node: Container, effectsFrom: number): void {
    if (!release.isVisible(node)) return;
    const order = count++;
    const hidesFrom = release.hasEffects(node) ? order : effectsFrom;
    if (subjects.has(node)) orders.set(node, order);
    else if (release.draws(node) && orders.size > 0) later.push({ node, order, hidesFrom });
    const members = (node as unknown as Partial<RenderLayer>).renderLayerChildren;
    for (const child of members ?? sorted(node)) {
      if (members || !child.parentRenderLayer) visit(unwrap(child), hidesFrom);
    }
  }
  for (const root of roots) visit(unwrap(root), 0);
  return { orders, later };
}

/** Pixi sorts only when it renders. */
function sorted({ children = [], sortableChildren, sortDirty }: Container): Container[] {
  return sortableChildren && sortDirty
    ? [...children].sort((a, b) => a.zIndex - b.zIndex)
    : children;
}

function isPlainlyDrawn(release: Release, node: Container): boolean {
  let alpha = 1;
  for (let at: Container | null = node; at; at = at.parent) {
    if (!at.visible || !at.renderable || at.culled || release.blends(at)) return false;
    alpha *= at.alpha;
  }
  return alpha >= NEARLY_OPAQUE;
}
