import type { Object3D, Texture } from "three";
import type { EngineHost, NodeReader } from "../../page/scene/adapter.ts";
import { editing } from "./editing.ts";
import { isDrawn, isTroikaText, materialsOf, opacityOf, texturesOf } from "./materials.ts";
import { mayShowText, textOf } from "./text.ts";
import { TYPES } from "./types.ts";

export function nodeReader(host: EngineHost<Object3D>): NodeReader<Object3D> {
  return {
    isNode: (value) => (value as Partial<Object3D>).isObject3D === true && "children" in value,
    parent: (node) => node.parent,
    children: (node) => node.children,
    types: (node) => {
      const types = TYPES.filter((type) => Reflect.get(node, `is${type}`) === true);
      return isTroikaText(node) ? ["Text", ...types] : types;
    },
    isVisible: (node) => node.visible,
    draws,
    label: labelOf,
    text: textOf,
    usesDomText: true,
    textureNames,
    mayShowText: (node, text) => mayShowText(host, node, text),
    id: (node) => node.id,
    opacity: (node) => {
      const materials = materialsOf(node);
      return materials.length > 0 ? Math.max(...materials.map(opacityOf)) : 1;
    },
    isInteractive: (node) => hasHandlers(node) || isNamedThing(node),
    editing,
  };
}

/** The object that a press on `struck` is about. Undefined if nothing around it has a name. */
export function receiverOf(struck: Object3D): Object3D | undefined {
  let named: Object3D | undefined;
  for (let at: Object3D | null = struck; at; at = at.parent) {
    if (hasHandlers(at)) return at;
    if (!named && isNamedThing(at)) named = at;
  }
  return named;
}

/** React Three Fiber keeps an object's `onClick` and the like here. */
function hasHandlers(node: Object3D): boolean {
  return Object.keys(Reflect.get(node, "__r3f")?.handlers ?? {}).length > 0;
}

/** Plain three.js leaves presses to the game, so anything that a tester can name may take them. */
function isNamedThing(node: Object3D): boolean {
  const isNamed = (part: Object3D): boolean => Boolean(labelOf(part) ?? textureNames(part)[0]);
  if (!node.parent || !isNamed(node)) return false;
  return (
    materialsOf(node).length > 0 || node.children.some((part) => draws(part) && !isNamed(part))
  );
}

function draws(node: Object3D): boolean {
  return materialsOf(node).some(isDrawn);
}

function labelOf({ name }: Object3D): string | undefined {
  return (typeof name === "string" && name) || undefined;
}

function textureNames(node: Object3D): string[] {
  return texturesOf(node).flatMap(({ name, image }: Texture) => {
    const url = (image as Partial<HTMLImageElement> | null)?.src;
    return [name, url ?? ""].filter((each) => each && !/^(data|blob):/.test(each));
  });
}
