/**
 * Where Pixi 7's objects are. Its own `getBounds` cannot be used, because it calls `updateTransform`,
 * in which games and Spine do their per-frame work, and moves the transforms on which hit tests rely.
 */

import type { Container, Matrix } from "pixi.js";
import { overlap, union } from "../../../common/rect.ts";
import type { Rect } from "../../../protocol/image.ts";
import { maskOf } from "../clipping.ts";
import { localMatrix, rectAround, rectOfShape, transformed, worldMatrix } from "../extent.ts";
import { draws, kindOf, typesOf } from "./kinds.ts";
import { old } from "./types.ts";

/** What the node itself draws, in its own coordinates. */
export function ownRect(container: Container): Rect | undefined {
  const node = old(container);
  const kind = kindOf(node);
  if (kind === "Text" || kind === "HTMLText") node.updateText(true);
  // This lays out the letters, which are its children.
  if (kind === "BitmapText") node.validate();
  if (node.isSprite) {
    const { width, height } = kind === "TilingSprite" ? node : node._texture.orig;
    return { x: -node._anchor.x * width, y: -node._anchor.y * height, width, height };
  }
  if (kind === "Graphics") {
    node.finishPoly();
    if (node._geometry.graphicsData.length === 0) return undefined;
    const { minX, minY, maxX, maxY } = node._geometry.bounds;
    return rectAround([minX, minY, maxX, maxY]);
  }
  if (typesOf(node).includes("Mesh")) return rectAround(node.geometry.buffers[0]?.data ?? []);
  if (kind !== "Container" || !draws(node)) return undefined;
  // Of a plug-in's class, only the box in which it was last drawn is known.
  return transformed(node.getBounds(true), node.worldTransform.clone().invert());
}

/** In the screen's units. */
export function boundsOf(node: Container, asDrawn?: boolean): Rect {
  const matrix = asDrawn ? node.worldTransform : worldMatrix(node);
  const box = boxUnder(node, matrix, (mask) => boundsOf(mask, asDrawn), asDrawn);
  return box ?? { x: matrix.tx, y: matrix.ty, width: 0, height: 0 };
}

export function extentOf(node: Container): { rect: Rect; matrix: Matrix } {
  const matrix = worldMatrix(node);
  const drawn = boxUnder(node, matrix.clone().identity());
  const area = drawn?.width && drawn.height ? drawn : node.hitArea && rectOfShape(node.hitArea);
  return { rect: area ?? rectAround([]), matrix };
}

/** The box around the node and its visible descendants, if `matrix` is the node's. */
function boxUnder(
  node: Container,
  matrix: Matrix,
  boxOfMask?: (mask: Container) => Rect,
  asDrawn?: boolean,
): Rect | undefined {
  const own = ownRect(node);
  const boxes = own ? [transformed(own, matrix)] : [];
  // Pixi does not update the transforms of particles.
  const isCurrent = asDrawn && kindOf(node) !== "ParticleContainer";
  for (const child of node.children ?? []) {
    if (!child.visible || !child.renderable) continue;
    const placed = isCurrent ? child.worldTransform : matrix.clone().append(localMatrix(child));
    const box = boxUnder(child, placed, boxOfMask, asDrawn);
    if (box) boxes.push(box);
  }
  if (boxes.length === 0) return undefined;
  const box = union(boxes);
  const mask = maskOf(node);
  if (!mask?.parent || !boxOfMask) return box;
  return overlap(box, boxOfMask(mask));
}
