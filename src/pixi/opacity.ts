import type { Container, Graphics, Sprite, Texture } from "pixi.js";

const NEARLY_OPAQUE = 0.95;

/** Whether it certainly hides what is drawn before it. A texture's pixels cannot be read cheaply. */
export function isOpaque(node: Container): boolean {
  if (!hasSolidPaint(node)) return false;
  let alpha = 1;
  for (let at: Container | null = node; at; at = at.parent) {
    const blends = at.blendMode !== "inherit" && at.blendMode !== "normal";
    // Masks and filters are effects, and a mask itself is not built into the picture.
    if (!at.visible || !at.renderable || !at.includeInBuild || at.effects?.length || blends)
      return false;
    alpha *= at.alpha;
  }
  return alpha >= NEARLY_OPAQUE && isInTreeOrder(node);
}

/** A render layer draws its members elsewhere than their place in the tree says. */
export function isInTreeOrder(node: Container): boolean {
  for (let at: Container | null = node; at; at = at.parent) if (at.parentRenderLayer) return false;
  return true;
}

function hasSolidPaint(node: Container): boolean {
  if (node.renderPipeId === "sprite") return isSolid((node as Sprite).texture);
  if (node.renderPipeId !== "graphics") return false;
  return (node as Graphics).context.instructions.every(
    ({ action, data }) =>
      action !== "texture" && data.style.alpha >= NEARLY_OPAQUE && isSolid(data.style.texture),
  );
}

function isSolid(texture: Texture | null): boolean {
  return texture?.label === "WHITE" || /\.jpe?g($|\?)/i.test(texture?.source?.label ?? "");
}
