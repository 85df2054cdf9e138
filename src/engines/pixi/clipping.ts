import type { Container, PointData } from "pixi.js";
import { pointIn } from "../../common/rect.ts";
import type { Clipping } from "../../page/scene/capabilities.ts";
import { coverTest } from "./covers.ts";
import type { Screen } from "./passes.ts";
import type { Release } from "./release.ts";

export function clipping(screen: Screen, release: Release): Clipping<Container> {
  const { renderer } = screen;
  return {
    placesOf: (node) => {
      const { rect, matrix } = release.extentOf(node);
      const { width, height } = rect;
      if (!(Math.abs(width * height * (matrix.a * matrix.d - matrix.b * matrix.c)) > 0))
        return undefined;
      return (across, down) => {
        const point = matrix.apply(pointIn(rect, across, down));
        return { x: point.x / renderer.screen.width, y: point.y / renderer.screen.height };
      };
    },
    isCutOff: (node, { x, y }) =>
      isCutOff(release, node, { x: x * renderer.screen.width, y: y * renderer.screen.height }),
    masksOf,
    paintedOver: (nodes) => ({ isCovered: coverTest(screen, release, nodes) }),
  };
}

/** What draws the node. A member of a render layer takes its order and its masks from that. */
function drawerOf(node: Container): Container | null {
  return (node.parentRenderLayer as Container | null | undefined) ?? node.parent;
}

/** Those that may show it somewhere. An inverse mask shows it everywhere else. */
function masksOf(node: Container): Container[] {
  const masks: Container[] = [];
  for (let owner: Container | null = node; owner; owner = drawerOf(owner)) {
    const mask = maskOf(owner);
    if (mask && !owner._maskOptions?.inverse) masks.push(mask);
  }
  return masks;
}

/** Whether a mask, culling or its render layer keeps it from being drawn at a point of the screen. */
function isCutOff(release: Release, node: Container, point: PointData): boolean {
  for (let at: Container | null = node; at; at = at.parent) if (at.culled) return true;
  for (let owner: Container | null = node; owner; owner = drawerOf(owner)) {
    // A layer's own flags are never read, and one that is in no tree is never drawn.
    const isLayer = "renderLayerChildren" in owner;
    if (isLayer ? !owner.parent : !(owner.visible && owner.renderable)) return true;
    const mask = maskOf(owner);
    if (!mask) continue;
    const inside = covers(release, mask, point);
    // What an inverse sprite mask hides depends on its pixels.
    if (owner._maskOptions?.inverse ? inside && mask.renderPipeId !== "sprite" : !inside)
      return true;
  }
  return false;
}

/** A number is a colour mask, which cuts nothing off. Pixi 7 may wrap a mask in a `MaskData`. */
export function maskOf({ mask }: Container): Container | undefined {
  if (typeof mask !== "object" || !mask) return undefined;
  const data = mask as { isMaskData?: true; enabled?: boolean; maskObject?: Container };
  return data.isMaskData ? (data.enabled && data.maskObject) || undefined : mask;
}

function covers(release: Release, mask: Container, point: PointData): boolean {
  if (release.maskHolds(mask, point)) return true;
  return mask.children.some((part) => part.visible && covers(release, part, point));
}
