import type { EngineHost, NodeReader } from "../../page/scene/adapter.ts";
import { editing } from "./editing.ts";
import { is, isGame, isGameObject, isScene, typesOf } from "./kinds.ts";
import { hearsAnyPress } from "./picking.ts";
import { projectionOf } from "./projection.ts";
import { camerasFor, childrenOf, isDrawn, lineageOf, parentOf } from "./tree.ts";
import type { Camera, Frame, GameObject, PhaserNode } from "./types.ts";

const GROUPS = ["Container", "Layer", "Zone"];
/** The keys that Phaser makes up for a text's or a video's own texture, and its blank ones. */
const NAMELESS = /^(__DEFAULT|__WHITE|[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12})$/;

type Shape = GameObject &
  Record<"isFilled" | "isStroked", boolean> &
  Record<"fillAlpha" | "strokeAlpha", number>;
type TilemapLayer = GameObject & {
  layer: { name: string };
  tileset: { image: { key: string } | null } | { image: { key: string } | null }[];
};

export function nodeReader({ paintedText }: EngineHost<PhaserNode>): NodeReader<PhaserNode> {
  return {
    isNode: (value) => isGameObject(value) || isScene(value) || isGame(value),
    parent: parentOf,
    children: childrenOf,
    types: typesOf,
    isVisible: (node) =>
      isGameObject(node) ? node.visible !== false : isGame(node) || isDrawn(node),
    draws,
    label: labelOf,
    text: textOf,
    textureNames,
    mayShowText: (node, text) => {
      const frame = isGameObject(node) && textOf(node) === undefined ? frameOf(node) : undefined;
      return [frame?.source?.image, frame?.texture].some((image) =>
        paintedText.mayHold(image, text),
      );
    },
    opacity: (node) => (isGameObject(node) ? opacityOf(node) : 1),
    isInteractive: (node) =>
      isGameObject(node) ? node.input?.enabled === true : isGame(node) && hearsAnyPress(node),
    isDestroyed: (value) => isGameObject(value) && !value.scene,
    editing,
  };
}

function draws(node: PhaserNode): boolean {
  if (!isGameObject(node) || GROUPS.some((type) => is(node, type))) return false;
  return !is(node, "Graphics") || Reflect.get(node, "commandBuffer").length > 0;
}

function labelOf(node: PhaserNode): string | undefined {
  if (!isGameObject(node)) return isGame(node) ? undefined : node.sys.settings.key;
  // Games put numbers there too.
  const name = Object(node.name) === node.name ? "" : `${node.name ?? ""}`;
  return name || (is(node, "TilemapLayer") ? (node as TilemapLayer).layer?.name : undefined);
}

export function textOf(node: PhaserNode): string | undefined {
  if (!is(node, "Text") && !is(node, "BitmapText")) return undefined;
  // The texts of the rex plugins hold markup.
  const written = node as { text?: string; getPlainText?(): string };
  return `${written.getPlainText?.() ?? written.text ?? ""}`;
}

/** In Phaser 3, the `frame` of a tile sprite is a canvas that it has filled with the real one. */
function frameOf(object: GameObject): Frame | undefined {
  return is(object, "TileSprite")
    ? (Reflect.get(object, "displayFrame") ?? object.frame)
    : object.frame;
}

/** An atlas's frame has a name of its own. A sprite sheet's has only a number, as in `hero/3`. */
function textureNames(node: PhaserNode): string[] {
  if (!isGameObject(node) || textOf(node) !== undefined) return [];
  if (is(node, "TilemapLayer"))
    return [(node as TilemapLayer).tileset].flat().flatMap((tileset) => tileset?.image?.key ?? []);
  const frame = frameOf(node);
  const key = frame?.texture?.key;
  if (typeof key !== "string" || NAMELESS.test(key)) return [];
  const name = `${frame?.name}`;
  if (name === "__BASE") return [key];
  return /^\d+$/.test(name) ? [key, `${key}/${name}`] : [name, key, `${key}/${name}`];
}

function opacityOf(object: GameObject): number {
  const inherited = lineageOf(object).reduce((product, { alpha = 1 }) => product * alpha, 1);
  const cameras = camerasFor(object);
  // One that no camera draws is cut off, which makes a better message than an alpha of 0.
  const isClear = cameras.every((camera) => cameraOpacity(camera) === 1);
  const seen = isClear ? 1 : cameraOpacity(projectionOf(object)?.camera ?? (cameras[0] as Camera));
  return inherited * seen * (is(object, "Shape") ? paintOpacity(object as Shape) : 1);
}

/** A fade paints over all that the camera has drawn, and stays when it has ended. */
function cameraOpacity({ alpha, fadeEffect: fade }: Camera): number {
  return alpha * (fade.isRunning || fade.isComplete ? 1 - fade.alpha : 1);
}

function paintOpacity({ isFilled, fillAlpha, isStroked, strokeAlpha }: Shape): number {
  return Math.min(1, Math.max(isFilled ? fillAlpha : 0, isStroked ? strokeAlpha : 0));
}
