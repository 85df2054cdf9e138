/** A minifier renames Pixi 7's classes, so each is known by the first of these members that it has. */

import type { Container } from "pixi.js";
import { ownersOf } from "../../prototypes.ts";
import { ownerOf } from "../prototypes.ts";

const KINDS: readonly (readonly [member: string, types: readonly string[]])[] = [
  ["gotoAndPlay", ["AnimatedSprite", "Sprite", "Container"]],
  ["measureText", ["HTMLText", "Container"]],
  ["updateTexture", ["Text", "Container"]],
  ["tileScale", ["TilingSprite", "Container"]],
  ["calculateTrimmedVertices", ["Sprite", "Container"]],
  ["finishPoly", ["Graphics", "Container"]],
  ["maxLineHeight", ["BitmapText", "Container"]],
  ["updateHorizontalVertices", ["NineSlicePlane", "Mesh", "Container"]],
  ["_renderToBatch", ["Mesh", "Container"]],
  ["setProperties", ["ParticleContainer", "Container"]],
];
const CONTAINER = ["Container"];
const byClass = new WeakMap<object, readonly string[]>();

/** As in Pixi 8, a text does not count as a sprite. */
export function typesOf(node: Container): readonly string[] {
  const prototype: object = Object.getPrototypeOf(node);
  let types = byClass.get(prototype);
  if (!types) {
    types = KINDS.find(([member]) => isOfPixi(prototype, member))?.[1] ?? CONTAINER;
    byClass.set(prototype, types);
  }
  return types;
}

/** A game's class may have a method of the same name, but Pixi's define how they draw beside it. */
function isOfPixi(prototype: object, member: string): boolean {
  const owner = ownersOf(prototype, member).find((each) =>
    ["_render", "_refresh", "gotoAndStop", "onChildrenChange"].some((name) =>
      Object.hasOwn(each, name),
    ),
  );
  return owner !== undefined && (member !== "gotoAndPlay" || "calculateVertices" in owner);
}

export function kindOf(node: Container): string {
  return typesOf(node)[0] as string;
}

export function isText(node: Container): boolean {
  return kindOf(node).endsWith("Text");
}

/** A plug-in's class that draws, such as a tile map, measures itself too. */
export function draws(node: Container): boolean {
  const kind = kindOf(node);
  if (kind !== "Container") return kind !== "ParticleContainer";
  return !("children" in node) || !isContainers(node, "_calculateBounds");
}

/** Whether the node has this method from Pixi's `Container` itself. */
export function isContainers(node: Container, method: string): boolean {
  // Turning `cacheAsBitmap` off leaves Pixi's methods on the node itself.
  const container = ownerOf(node, "containerUpdateTransform");
  return Reflect.get(node, method) === Reflect.get(container, method);
}
