import type { Container } from "pixi.js";
import type { EngineHost, NodeReader } from "../../../page/scene/adapter.ts";
import { isEndOf, isName } from "../aliases.ts";
import { isInteractive, opacityOf } from "../nodes.ts";
import { withoutMarkup } from "../text.ts";
import { unwrap } from "../unwrap.ts";
import { editing } from "./editing.ts";
import { draws, isText, kindOf, typesOf } from "./kinds.ts";
import { type OldTexture, old } from "./types.ts";

/** Pixi makes these up for a texture that has no name. */
const GENERATED = /^(pixiid|cacheAsBitmap)_\d+$/;

export function nodeReader(host: EngineHost<Container>): NodeReader<Container> {
  return {
    isNode: (value) => "displayObjectUpdateTransform" in value && "_boundsID" in value,
    parent: (node) => node.parent,
    children: (node) => node.children ?? [],
    types: typesOf,
    isVisible,
    draws,
    label: ({ name }) => (name && typeof name === "string" ? name : undefined),
    text: textOf,
    textureNames: (node) => {
      const texture = textureOf(node);
      return texture ? namesOf(texture) : [];
    },
    mayShowText: (node, text) => {
      const base = textureOf(node)?.baseTexture;
      return [base, base?.resource?.source].some((image) => host.paintedText.mayHold(image, text));
    },
    opacity: opacityOf,
    isInteractive,
    isDestroyed: (value) =>
      "_boundsID" in value ? Reflect.get(value, "_destroyed") === true : isDestroyedTexture(value),
    unwrap,
    editing,
  };
}

/** Pixi makes a mask not `renderable`. */
export function isVisible(node: Container): boolean {
  return Boolean(node.visible && node.renderable);
}

export function textOf(node: Container): string | undefined {
  if (!isText(node)) return undefined;
  const source = String(old(node).text ?? "");
  return kindOf(node) === "HTMLText" ? withoutMarkup(source) : source;
}

/** A text is a sprite of its own painted canvas, or meshes of its font, which are no textures to a user. */
export function textureOf(node: Container): OldTexture | undefined {
  const isLetters = kindOf(node) === "Mesh" && node.parent && kindOf(node.parent) === "BitmapText";
  if (isText(node) || isLetters) return undefined;
  const { isSprite, _texture, shader } = old(node);
  if (isSprite) return _texture;
  return typesOf(node).includes("Mesh") ? shader?.texture : undefined;
}

/** Its `Assets` aliases or its frame's name, then its URL. */
function namesOf({ textureCacheIds, baseTexture }: OldTexture): string[] {
  const { url, src } = baseTexture?.resource ?? {};
  const file = url || src || baseTexture?.textureCacheIds[0];
  const aliases = (textureCacheIds ?? []).filter((key) => !isEndOf(file, key));
  return [...aliases, file].filter(isName).filter((name) => !GENERATED.test(name));
}

function isDestroyedTexture(value: object): boolean {
  return "textureCacheIds" in value && "_uvs" in value && value._uvs === null;
}
