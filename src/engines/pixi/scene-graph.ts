import type { Container, Texture } from "pixi.js";
import type { SceneGraph } from "../../page/scene/graph.ts";
import { textureNamer } from "./aliases.ts";
import { changeHooks } from "./change-hooks.ts";
import { boundsOf } from "./extent.ts";
import { sceneEditor } from "./scene-editor.ts";
import { isSplitText, textOf } from "./text.ts";
import { childrenOf, unwrap } from "./unwrap.ts";
import type { View } from "./view.ts";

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

// A game may hold another origin's window or a revoked Proxy, which throw at any question.
function isContainer(value: unknown): value is Container {
  if (typeof value !== "object" || value === null) return false;
  try {
    return "relativeGroupTransform" in value && "uid" in value;
  } catch {
    return false;
  }
}

/** Textures and other resources count too, but not a game's own record of a destroyed ship. */
function isDestroyed(value: object): boolean {
  try {
    return "uid" in value && "_eventsCount" in value && Reflect.get(value, "destroyed") === true;
  } catch {
    return false;
  }
}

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

/** A mask is not built into the picture. */
function isVisible(node: Container): boolean {
  return node.visible && node.renderable && node.includeInBuild;
}

function worldAlpha(node: Container): number {
  let alpha = 1;
  for (let at: Container | null = node; at && alpha > 0; at = at.parent) {
    alpha *= isVisible(at) ? at.alpha : 0;
  }
  return Math.max(0, alpha);
}

function isInteractive(node: Container): boolean {
  const { eventMode } = node;
  if (eventMode !== "static" && eventMode !== "dynamic") return false;
  for (let at = node.parent; at; at = at.parent) {
    if (at.eventMode === "none" || !at.interactiveChildren) return false;
  }
  return true;
}

export function sceneGraph(view: () => View | undefined): SceneGraph & { afterRender(): void } {
  const { report, ...hooks } = changeHooks();
  const namesOf = textureNamer(() => report("texture"));
  const stage = (): Container | undefined => {
    const root = view()?.stage;
    return root && unwrap(root);
  };
  /** Other trees that are rendered to the screen, such as a HUD. They count as the stage's last children. */
  let overlays: Container[] = [];
  const children = (node: Container): readonly Container[] =>
    overlays.length > 0 && !node.parent && node === stage()
      ? [...childrenOf(node), ...overlays.filter((root) => !root.destroyed && !root.parent)]
      : childrenOf(node);
  return {
    ...hooks,
    afterRender: () => {
      const before = overlays;
      overlays = (view()?.roots ?? []).map(unwrap).filter((root) => root !== stage());
      for (const root of [...before, ...overlays]) {
        if (before.includes(root) !== overlays.includes(root)) report("place", root);
      }
    },
    stage,
    unwrap: (value) => (isContainer(value) ? (unwrap(value) as typeof value) : value),
    editor: sceneEditor,
    isNode: isContainer,
    isNodeClass: ({ prototype }) => typeof prototype?.enableRenderGroup === "function",
    isDestroyed,
    id: (node: Container) => node.uid,
    parent: (node: Container) => {
      if (node.parent) return unwrap(node.parent);
      return overlays.includes(node) ? stage() : undefined;
    },
    isRoot: (node: Container) => node === stage() || overlays.includes(node),
    children,
    childAt: (node: Container, index) => {
      const child = node.children[index];
      if (child) return unwrap(child);
      return node.parent || overlays.length === 0 ? undefined : children(node)[index];
    },
    label: labelOf,
    text: textOf,
    worldAlpha,
    isInteractive,
    types: typesOf,
    textureNames: (node: Container) => {
      const texture = node.renderPipeId ? (node as { texture?: Texture }).texture : undefined;
      return texture ? namesOf(texture) : [];
    },
    isVisible,
    bounds: (node: Container, asDrawn?: boolean) => {
      const { x, y, width, height } = boundsOf(node, asDrawn);
      const screen = view()?.renderer.screen ?? { width: 1, height: 1 };
      return {
        x: x / screen.width,
        y: y / screen.height,
        width: width / screen.width,
        height: height / screen.height,
      };
    },
  };
}
