import type { Container, NineSliceSprite, Renderer, Texture } from "pixi.js";
import { worldMatrix } from "../extent.ts";
import { NEARLY_OPAQUE, type OpacityTest, Paints } from "../opacity.ts";
import { ownerOf } from "../prototypes.ts";
import type { Release } from "../release.ts";
import { boundsOf, extentOf, ownRect } from "./extent.ts";
import { draws, kindOf } from "./kinds.ts";
import { isVisible, textureOf } from "./nodes.ts";
import { type OldTexture, old } from "./types.ts";

export const pixi7: Release = {
  isVisible,
  draws,
  hasEffects: ({ mask, filters }) => Boolean(mask || filters?.length),
  // The normal mode is 0, and no mode is inherited.
  blends: ({ blendMode }) => Boolean(blendMode),
  boundsOf,
  extentOf,
  hitRectOf: (node) => {
    const isPixis = Object.hasOwn(ownerOf(node, "containsPoint"), "_calculateBounds");
    return isPixis && kindOf(node) !== "Container" ? ownRect(node) : undefined;
  },
  maskHolds: (mask, point) => {
    if (!draws(mask)) return false;
    // Its own test takes a point of the last render. A mask in no tree is never moved.
    const { worldTransform, parent } = mask;
    const asDrawn = parent ? worldTransform.apply(worldMatrix(mask).applyInverse(point)) : point;
    return old(mask).containsPoint?.(asDrawn) ?? true;
  },
  opacityReader,
};

function opacityReader(renderer: Renderer): (node: Container) => OpacityTest | undefined {
  const paints = new Paints(renderer);
  const converted = new Map<OldTexture, Texture>();
  /** With the members that `Paints` reads. One that was rendered into counts as empty. */
  const asNew = (texture: OldTexture): Texture => {
    const { frame, orig, trim, _uvs: uvs, baseTexture: base } = texture;
    const resource = base?.resource?.source;
    const source = { resource, resolution: base?.resolution, label: resource ? "" : "EMPTY" };
    if (!converted.has(texture))
      converted.set(texture, { frame, orig, trim, uvs, source } as Texture);
    return converted.get(texture) as Texture;
  };
  return (container) => {
    const node = old(container);
    const kind = kindOf(node);
    if (kind === "Graphics") {
      const graphicsData = node._geometry.graphicsData.filter(
        ({ fillStyle: { alpha, texture } }) =>
          alpha >= NEARLY_OPAQUE && texture && paints.isSolid(asNew(texture)),
      );
      return (point) => node._geometry.containsPoint.call({ graphicsData }, point);
    }
    const own = textureOf(node);
    const texture = own && asNew(own);
    if (!texture) return undefined;
    if (kind === "NineSlicePlane") return paints.ofPanel(texture, container as NineSliceSprite);
    if (kind !== "TilingSprite")
      return node.isSprite ? paints.ofSprite(texture, node._anchor) : undefined;
    const asDrawn: OpacityTest = (point) => node.containsPoint(node.worldTransform.apply(point));
    return paints.isSolid(texture) ? asDrawn : undefined;
  };
}
