import type { Container, Renderer, Text, Texture } from "pixi.js";
import type { SceneGraph } from "../page/scene/graph.ts";
import { changeHooks } from "./change-hooks.ts";
import { sceneEditor } from "./scene-editor.ts";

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
    stage,
    editor: sceneEditor,
    isNode: isContainer,
    isNodeClass: ({ prototype }) => typeof prototype?.enableRenderGroup === "function",
    // Textures and other resources have the flag and an id too.
    isDestroyed: (value) => "uid" in value && "destroyed" in value && value.destroyed === true,
    id: (node: Container) => node.uid,
    parent: (node: Container) => node.parent ?? undefined,
    children: (node: Container) => node.children,
    // Pixi labels each Sprite "Sprite" and each Graphics "Graphics", which names nothing.
    // And a game's own class may keep a Text in a field of that name.
    label: (node: Container) => {
      const { label } = node;
      return label && typeof label === "string" && !typesOf(node).includes(label)
        ? label
        : undefined;
    },
    text: (node: Container) =>
      TEXT_PIPES.has(node.renderPipeId) ? (node as Text).text : undefined,
    worldAlpha,
    isInteractive,
    types: typesOf,
    textureNames: (node: Container) => {
      const { texture } = node as { texture?: Texture };
      return [texture?.label, texture?.source?.label].filter(
        (name): name is string => Boolean(name) && !/^(data|blob):/.test(`${name}`),
      );
    },
    isVisible: (node: Container) => node.visible && node.renderable,
    bounds: (node: Container) => {
      const { x, y, width, height } = node.getBounds();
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
