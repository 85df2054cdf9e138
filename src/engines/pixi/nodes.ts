import type { Container, Texture } from "pixi.js";
import type { EngineHost, NodeReader } from "../../page/scene/adapter.ts";
import { textureNamer } from "./aliases.ts";
import { containerPrototype, editing } from "./editing.ts";
import { isSplitText, textOf } from "./text.ts";
import { unwrap } from "./unwrap.ts";

/** A minifier renames classes but leaves `renderPipeId`. */
const TYPES_BY_PIPE: Readonly<Record<string, readonly string[]>> = {
  sprite: ["Sprite", "Container"],
  text: ["Text", "Container"],
  bitmapText: ["BitmapText", "Container"],
  htmlText: ["HTMLText", "Container"],
  graphics: ["Graphics", "Container"],
  smoothGraphics: ["SmoothGraphics", "Container"],
  mesh: ["Mesh", "Container"],
  tilingSprite: ["TilingSprite", "Container"],
  nineSliceSprite: ["NineSliceSprite", "Container"],
  particle: ["ParticleContainer", "Container"],
  dom: ["DOMContainer", "Container"],
  customRender: ["RenderContainer", "Container"],
};
const ANIMATED_SPRITE = ["AnimatedSprite", "Sprite", "Container"];
const CONTAINER = ["Container"];
const SPLIT_TEXT = ["SplitText", "Container"];
const RENDER_LAYER = ["RenderLayer", "Container"];

function typesOf(node: Container): readonly string[] {
  if (node.renderPipeId === "sprite" && "gotoAndPlay" in node) return ANIMATED_SPRITE;
  if (node.renderPipeId) return TYPES_BY_PIPE[node.renderPipeId] ?? CONTAINER;
  if (isSplitText(node)) return SPLIT_TEXT;
  return "renderLayerChildren" in node ? RENDER_LAYER : CONTAINER;
}

/** A game's own class may keep a Text under this name, or have a getter that is not ready yet. */
function labelOf(node: Container): string | undefined {
  try {
    const { label } = node;
    // Pixi labels each Sprite "Sprite" and each Graphics "Graphics", which names nothing.
    return label && typeof label === "string" && !typesOf(node).includes(label) ? label : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Pixi's own pass skips a node that is not `includeInBuild`. That is a mask, which is not
 * `measurable` either, or else one that its parent draws, as Spine does the objects in its slots.
 */
export function isVisible(node: Container): boolean {
  if (!node.visible || !node.renderable) return false;
  const { includeInBuild, measurable, parent } = node;
  if (includeInBuild || !measurable || !parent) return includeInBuild;
  const { collectRenderables } = containerPrototype(parent);
  return Boolean(parent.renderPipeId) || parent.collectRenderables !== collectRenderables;
}

export function opacityOf(node: Container): number {
  let alpha = 1;
  for (let at: Container | null = node; at; at = at.parent) alpha *= at.alpha;
  return Math.max(0, alpha);
}

function textureOf(node: Container): Texture | undefined {
  return node.renderPipeId ? (node as { texture?: Texture }).texture : undefined;
}

/** Before Pixi 7.2 there is no `eventMode`. */
export function takesEvents({ eventMode, interactive }: Container): boolean {
  return eventMode ? eventMode === "static" || eventMode === "dynamic" : Boolean(interactive);
}

export function isInteractive(node: Container): boolean {
  if (!takesEvents(node)) return false;
  for (let at = node.parent; at; at = at.parent) {
    if (at.eventMode === "none" || !at.interactiveChildren) return false;
  }
  return true;
}

export function nodeReader(host: EngineHost<Container>): NodeReader<Container> {
  const namesOf = textureNamer(host);
  return {
    isNode: (value) => "relativeGroupTransform" in value && "uid" in value,
    parent: (node) => node.parent,
    children: (node) => node.children,
    types: typesOf,
    isVisible,
    draws: (node) => Boolean(node.renderPipeId),
    label: labelOf,
    text: textOf,
    textureNames: (node) => {
      const texture = textureOf(node);
      return texture ? namesOf(texture) : [];
    },
    mayShowText: (node, text) => {
      const source = textureOf(node)?.source;
      return [source, source?.resource].some((image) => host.paintedText.mayHold(image, text));
    },
    id: (node) => node.uid,
    opacity: opacityOf,
    isInteractive,
    // Textures and other resources count too, but not a game's own record of a destroyed ship.
    isDestroyed: (value) =>
      "uid" in value && "_eventsCount" in value && Reflect.get(value, "destroyed") === true,
    unwrap,
    editing,
  };
}
