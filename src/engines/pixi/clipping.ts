import type { Container, PointData, Sprite } from "pixi.js";
import { worldMatrix } from "./extent.ts";

/** What draws the node. A member of a render layer takes its order and its masks from that. */
function drawerOf(node: Container): Container | null {
  return (node.parentRenderLayer as Container | null | undefined) ?? node.parent;
}

/** Those that may show it somewhere. An inverse mask shows it everywhere else. */
export function masksOf(node: Container): Container[] {
  const masks: Container[] = [];
  for (let owner: Container | null = node; owner; owner = drawerOf(owner)) {
    const mask = maskOf(owner);
    if (mask && !owner._maskOptions?.inverse) masks.push(mask);
  }
  return masks;
}

/** Whether a mask, culling or its render layer keeps it from being drawn at a point of the screen. */
export function isCutOff(node: Container, point: PointData): boolean {
  for (let at: Container | null = node; at; at = at.parent) if (at.culled) return true;
  for (let owner: Container | null = node; owner; owner = drawerOf(owner)) {
    // A layer's own flags are never read, and one that is in no tree is never drawn.
    const isLayer = "renderLayerChildren" in owner;
    if (isLayer ? !owner.parent : !(owner.visible && owner.renderable)) return true;
    const mask = maskOf(owner);
    if (!mask) continue;
    const inside = covers(mask, point);
    // What an inverse sprite mask hides depends on its pixels.
    if (owner._maskOptions?.inverse ? inside && mask.renderPipeId !== "sprite" : !inside)
      return true;
  }
  return false;
}

/** A number is a colour mask, which cuts nothing off. */
function maskOf({ mask }: Container): Container | undefined {
  return typeof mask === "object" && mask ? mask : undefined;
}

function covers(mask: Container, point: PointData): boolean {
  // Pixi never applies the transform of a mask that is in no rendered tree.
  const isPlaced = mask.parentRenderGroup ?? mask.renderGroup;
  const local = (isPlaced ? worldMatrix(mask) : mask.worldTransform).applyInverse(point);
  if (mask.renderPipeId && ((mask as Sprite).containsPoint?.(local) ?? true)) return true;
  return mask.children.some((part) => part.visible && covers(part, point));
}
