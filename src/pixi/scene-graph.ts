import type { Container, Renderer, Text, Texture } from "pixi.js";
import type { SceneGraph } from "../page/scene/graph.ts";
import { changeHooks } from "./change-hooks.ts";
import { sceneEditor } from "./scene-editor.ts";
import { childrenOf, unwrap } from "./unwrap.ts";

/** A minifier renames classes but leaves `renderPipeId`. */
const TYPES_BY_PIPE: Readonly<Record<string, readonly string[]>> = {
  sprite: ["Sprite", "Container"],
  text: ["Text", "Container"],
  bitmapText: ["BitmapText", "Container"],
  htmlText: ["HTMLText", "Container"],
  graphics: ["Graphics", "Container"],
  mesh: ["Mesh", "Container"],
  tilingSprite: ["TilingSprite", "Container"],
  nineSliceSprite: ["NineSliceSprite", "Container"],
  particle: ["ParticleContainer", "Container"],
  dom: ["DOMContainer", "Container"],
};
const ANIMATED_SPRITE = ["AnimatedSprite", "Sprite", "Container"];
const CONTAINER = ["Container"];
const TEXT_PIPES = new Set(["text", "bitmapText", "htmlText"]);
const ENTITIES: Readonly<Record<string, string>> = {
  "&amp;": "&",
  "&lt;": "<",
  "&gt;": ">",
  "&quot;": '"',
  "&nbsp;": " ",
};

export function isContainer(value: unknown): value is Container {
  return (
    typeof value === "object" &&
    value !== null &&
    "relativeGroupTransform" in value &&
    "uid" in value
  );
}

function typesOf(node: Container): readonly string[] {
  if (node.renderPipeId === "sprite" && "gotoAndPlay" in node) return ANIMATED_SPRITE;
  return TYPES_BY_PIPE[node.renderPipeId] ?? CONTAINER;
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

/** A `SplitText` holds lines of words of letters, and counts as one text. */
function textOf(node: Container): string | undefined {
  const isText = TEXT_PIPES.has(node.renderPipeId)
    ? !isSplitText(node.parent?.parent?.parent)
    : isSplitText(node);
  if (!isText) return undefined;
  const text = String((node as Text).text ?? "");
  return node.renderPipeId === "htmlText" ? withoutMarkup(text) : text;
}

function isSplitText(node: Container | null | undefined): boolean {
  return node != null && "_originalText" in node && "chars" in node;
}

function withoutMarkup(html: string): string {
  return html
    .replace(/<(br|\/p|\/div)\b[^<>]*>/gi, "\n")
    .replace(/<\/?[a-z][^<>]*>/gi, "")
    .replace(/&\w+;/g, (entity) => ENTITIES[entity] ?? entity);
}

function worldAlpha(node: Container): number {
  let alpha = 1;
  for (let at: Container | null = node; at && alpha > 0; at = at.parent) {
    alpha *= at.visible && at.renderable ? at.alpha : 0;
  }
  return Math.max(0, alpha);
}

function isInteractive(node: Container): boolean {
  if (node.eventMode !== "static" && node.eventMode !== "dynamic") return false;
  for (let at = node.parent; at; at = at.parent) {
    if (at.eventMode === "none" || !at.interactiveChildren) return false;
  }
  return true;
}

export function sceneGraph(
  stage: () => Container | undefined,
  renderer: () => Renderer | undefined,
): SceneGraph {
  return {
    ...changeHooks(),
    stage: () => {
      const root = stage();
      return root && unwrap(root);
    },
    unwrap: (value) => (isContainer(value) ? (unwrap(value) as typeof value) : value),
    editor: sceneEditor,
    isNode: isContainer,
    isNodeClass: ({ prototype }) => typeof prototype?.enableRenderGroup === "function",
    // Textures and other resources count too, but not a game's own record of a destroyed ship.
    isDestroyed: (value) =>
      "uid" in value && "_eventsCount" in value && Reflect.get(value, "destroyed") === true,
    id: (node: Container) => node.uid,
    parent: (node: Container) => (node.parent ? unwrap(node.parent) : undefined),
    children: childrenOf,
    childAt: ({ children }: Container, index) => children[index] && unwrap(children[index]),
    label: labelOf,
    text: textOf,
    worldAlpha,
    isInteractive,
    types: typesOf,
    textureNames: (node: Container) => {
      const texture = node.renderPipeId ? (node as { texture?: Texture }).texture : undefined;
      return [texture?.label, texture?.source?.label].filter(
        (name): name is string => Boolean(name) && !/^(data|blob):/.test(`${name}`),
      );
    },
    isVisible: (node: Container) => node.visible && node.renderable,
    bounds: (node: Container, asDrawn?: boolean) => {
      const { x, y, width, height } = node.getBounds(asDrawn);
      const screen = renderer()?.screen ?? { width: 1, height: 1 };
      return {
        x: x / screen.width,
        y: y / screen.height,
        width: width / screen.width,
        height: height / screen.height,
      };
    },
  };
}
