import type { Bounds, Container, DOMContainer, Matrix, ParticleContainer } from "pixi.js";
import { cornersOf } from "../../common/rect.ts";
import type { Rect, Size } from "../../protocol/image.ts";

type Transform = Pick<Container, "localTransform" | "updateLocalTransform" | "setFromMatrix">;

/** In Pixi 8 a node is its own transform. */
export function transformOf(node: Container): Transform {
  return "updateLocalTransform" in node ? node : (node as { transform: Transform }).transform;
}

export function localMatrix(node: Container): Matrix {
  transformOf(node).updateLocalTransform();
  return node.localTransform;
}

/** Pixi's own world transform is only as new as the last render. */
export function worldMatrix(node: Container): Matrix {
  const world = node.localTransform.clone().identity();
  for (let at: Container | null = node; at; at = at.parent) world.prepend(localMatrix(at));
  return world;
}

/** In the screen's units. Pixi gives particles no size, and leaves out a DOM element's anchor. */
export function boundsOf(node: Container, asDrawn?: boolean): Rect {
  const bounds = node.getBounds(asDrawn);
  if (node.renderPipeId === "dom" || !(bounds.width > 0 || bounds.height > 0)) bounds.clear();
  const parts = [node];
  for (let part = parts.pop(); part; part = parts.pop()) {
    if (!part.visible || part.boundsArea) continue;
    for (const child of part.children) parts.push(child);
    if (part.renderPipeId !== "particle" && part.renderPipeId !== "dom") continue;
    const matrix = asDrawn ? part.worldTransform : worldMatrix(part);
    if (part.renderPipeId === "particle") addParticles(bounds, part as ParticleContainer, matrix);
    else bounds.addRect(elementRect(part as DOMContainer) as never, matrix);
  }
  return bounds.isValid ? bounds : node.getBounds(asDrawn);
}

export function inFractions({ x, y, width, height }: Rect, screen: Size): Rect {
  const [across, down] = [screen.width, screen.height];
  return { x: x / across, y: y / down, width: width / across, height: height / down };
}

/** Its own rectangle, and the matrix that puts that on the screen. */
export function extentOf(node: Container): { rect: Rect; matrix: Matrix } {
  const matrix = worldMatrix(node);
  if (node.renderPipeId === "dom") return { rect: elementRect(node as DOMContainer), matrix };
  const drawn = node.getLocalBounds();
  if (drawn.width > 0 && drawn.height > 0) return { rect: drawn, matrix };
  const area = node.hitArea && rectOfShape(node.hitArea);
  return area ? { rect: area, matrix } : { rect: boundsOf(node), matrix: matrix.identity() };
}

/** Undefined for a shape of the game's own. Pixi 7's rectangles and polygons have no `getBounds`. */
export function rectOfShape(shape: object): Rect | undefined {
  const known = shape as Rect & { getBounds?(): Rect; type?: unknown; points?: number[] };
  if (known.getBounds || typeof known.type !== "number") return known.getBounds?.();
  return known.points ? rectAround(known.points) : known;
}

/** The box around a rectangle that the matrix has moved. */
export function transformed(rect: Rect, matrix: Matrix): Rect {
  return rectAround(
    cornersOf(rect)
      .map((corner) => matrix.apply(corner))
      .flatMap(({ x, y }) => [x, y]),
  );
}

/** Takes x, y, x, y and so on. */
export function rectAround(points: ArrayLike<number>): Rect {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (let index = 0; index < points.length; index += 2) {
    const [x, y] = [points[index] as number, points[index + 1] as number];
    left = Math.min(left, x);
    right = Math.max(right, x);
    top = Math.min(top, y);
    bottom = Math.max(bottom, y);
  }
  if (left > right) return { x: 0, y: 0, width: 0, height: 0 };
  return { x: left, y: top, width: right - left, height: bottom - top };
}

function elementRect({ anchor, bounds: { width, height } }: DOMContainer): Rect {
  return { x: -anchor.x * width, y: -anchor.y * height, width, height };
}

function addParticles(bounds: Bounds, container: ParticleContainer, world: Matrix): void {
  const matrix = world.clone();
  for (const particle of container.particleChildren) {
    const { x, y, scaleX, scaleY, rotation, anchorX, anchorY, texture } = particle;
    const { width, height } = texture.orig;
    const [left, top] = [-anchorX * width, -anchorY * height];
    matrix.identity().scale(scaleX, scaleY).rotate(rotation).translate(x, y).prepend(world);
    bounds.addFrame(left, top, left + width, top + height, matrix);
  }
}
