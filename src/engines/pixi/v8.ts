import type { Container, Sprite, ViewContainer } from "pixi.js";
import type { Rect } from "../../protocol/image.ts";
import { boundsOf, extentOf, worldMatrix } from "./extent.ts";
import { isVisible } from "./nodes.ts";
import { Paints } from "./opacity.ts";
import { ownerOf } from "./prototypes.ts";
import type { Release } from "./release.ts";

export const pixi8: Release = {
  isVisible,
  draws: (node) => Boolean(node.renderPipeId),
  hasEffects: (node) => Boolean(node.effects?.length),
  blends: ({ blendMode }) => blendMode !== "inherit" && blendMode !== "normal",
  boundsOf,
  extentOf,
  hitRectOf,
  maskHolds: (mask, point) => {
    if (!mask.renderPipeId) return false;
    // Pixi never applies the transform of a mask that is in no rendered tree.
    const isPlaced = mask.parentRenderGroup ?? mask.renderGroup;
    const local = (isPlaced ? worldMatrix(mask) : mask.worldTransform).applyInverse(point);
    return (mask as Sprite).containsPoint?.(local) ?? true;
  },
  opacityReader: (renderer) => {
    const paints = new Paints(renderer);
    return (node) => paints.of(node);
  },
};

/** Pixi's classes define a node's bounds and its hit test together. */
function hitRectOf(node: Container): Rect | undefined {
  const owner = ownerOf(node, "containsPoint");
  const isPixis = Object.hasOwn(owner, "bounds") || Object.hasOwn(owner, "updateBounds");
  const bounds = isPixis && (node as ViewContainer).bounds;
  if (!bounds) return undefined;
  const { minX, minY, maxX, maxY } = bounds;
  return { x: minX, y: minY, width: maxX - minX, height: maxY - minY };
}
