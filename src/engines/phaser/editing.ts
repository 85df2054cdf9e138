import { IDENTITY, invert, type Matrix, multiply } from "../../page/platform/canvas2d/matrix.ts";
import type { Editing } from "../../page/scene/capabilities.ts";
import { rememberMembers } from "../remember.ts";
import { is, isGame, isGameObject } from "./kinds.ts";
import { worldMatrix } from "./projection.ts";
import { rememberOrder, updateCamera } from "./repaint.ts";
import { camerasOf, isDrawn, objectsBelow, objectsIn, parentOf, sceneOf } from "./tree.ts";
import type {
  ContainerMethods,
  DisplayList,
  GameObject,
  MatterWorld,
  PhaserNode,
  Scene,
} from "./types.ts";
import { isInternal, ruleFor } from "./value-rules.ts";

const TRANSFORM = ["x", "y", "rotation", "scaleX", "scaleY"];
const CORNERS = ["TopLeft", "TopRight", "BottomLeft", "BottomRight"];
/** What else a setter changes, which setting the old value again does not bring back exactly. */
const SIDE_EFFECTS = new Map([
  ["scale", ["scaleX", "scaleY"]],
  ["displayWidth", ["scaleX"]],
  ["displayHeight", ["scaleY"]],
  ["angle", ["rotation"]],
  ["alpha", CORNERS.map((corner) => `alpha${corner}`)],
  ["tint", CORNERS.map((corner) => `tint${corner}`)],
]);

interface TextStyle extends Record<"fontStyle" | "fontSize" | "fontFamily" | "_font", string> {
  update(hasNewFont: boolean): void;
}

export const editing: Editing<PhaserNode> = {
  isNodeClass: ({ prototype }) => typeof prototype?.willRender === "function",
  createGroup: (parent) => sceneFor(parent).sys.make.container({}, false),
  construct: (type, parent) => Reflect.construct(type, [sceneFor(parent), 0, 0]),
  setLabel: (node: GameObject, label) => {
    node.name = label;
  },
  canHoldChildren: (node) => !isGameObject(node) || is(node, "Container") || is(node, "Layer"),
  whyNotMoved: (node, parent) => {
    if (!isGameObject(node)) return "is a scene, which the game starts and stops";
    if (!parent || isGame(parent)) return undefined;
    if (sceneOf(parent) !== sceneOf(node)) return "cannot leave the scene that it belongs to";
    const isFixed = is(node, "Layer") || is(node, "TilemapLayer");
    return isFixed && is(parent, "Container")
      ? "is a layer, which a Container cannot hold"
      : undefined;
  },
  append: (node: GameObject, parent, staysOnScreen) => {
    const wanted = worldMatrix(node);
    const holder = isGame(parent) ? sceneOf(node) : parent;
    insert(node, holder);
    if (staysOnScreen && !is(node, "Layer"))
      place(node, multiply(invert(isGameObject(holder) ? worldMatrix(holder) : IDENTITY), wanted));
  },
  // Phaser goes on pressing and colliding what it no longer draws.
  detach: (node: GameObject) => {
    for (const [holder, name] of switchesOf(node)) Reflect.set(holder, name, false);
    for (const [world, body] of matterBodiesOf(node)) world.remove(body);
    takeOut(node);
  },
  rememberPlace: (node: GameObject, to, staysOnScreen) => {
    const parent = parentOf(node) as Scene | GameObject | undefined;
    const restorers = [
      parent && rememberOrder({ list: objectsIn(parent) as GameObject[], sortChildrenFlag: true }),
      staysOnScreen && remember(node, TRANSFORM),
      ...(to ? [] : switchesOf(node).map(([holder, name]) => remember(holder, [name]))),
      ...(to ? [] : matterBodiesOf(node).map(([world, body]) => rememberBody(world, body))),
    ];
    return () => {
      if (parent) insert(node, parent);
      else takeOut(node);
      for (const restore of restorers) if (restore) restore();
    };
  },
  rememberSideEffects: (node, member) => {
    const list = member === "depth" && isGameObject(node) && node.displayList;
    if (list) return rememberOrder({ list: list.list, sortChildrenFlag: true });
    return remember(node, isGameObject(node) ? (SIDE_EFFECTS.get(member) ?? []) : []);
  },
  refresh: (node) => {
    if (isGame(node)) return;
    if (!isGameObject(node)) camerasOf(node).forEach(updateCamera);
    else if (is(node, "Text")) redrawText(Reflect.get(node, "style"));
  },
  isInternal,
  ruleFor,
};

/** What is added to the game itself goes into the scene at the front. */
function sceneFor(parent: PhaserNode): Scene {
  const scene = isGame(parent) ? parent.scene.scenes.findLast(isDrawn) : sceneOf(parent);
  if (!scene) throw new Error("No scene is running. Give one as the parent.");
  return scene;
}

function insert(node: GameObject, parent: Scene | GameObject): void {
  unlist(node);
  if (is(parent, "Container")) (parent as GameObject & ContainerMethods).add(node);
  else
    node.addToDisplayList(
      isGameObject(parent) ? (parent as unknown as DisplayList) : parent.sys.displayList,
    );
}

/** A container hands what it lets go of to the scene's list. */
function unlist(node: GameObject): void {
  node.parentContainer?.remove(node);
  node.removeFromDisplayList();
}

/** It must end with its scene, or an undo would bring it into the scene's next run. */
function takeOut(node: GameObject): void {
  unlist(node);
  node.scene.sys.events.once("shutdown", () => parentOf(node) || node.destroy());
}

/** The flags that let the object and its descendants take presses and collide. */
function switchesOf(node: GameObject): [holder: object, name: string][] {
  return [node, ...objectsBelow(node)].flatMap(({ input, body }) => [
    ...(input ? [[input, "enabled"] as [object, string]] : []),
    ...(body?.enable ? [[body, "enable"] as [object, string]] : []),
  ]);
}

/** A Matter body has no such flag, so it leaves its world. */
function matterBodiesOf(node: GameObject): [MatterWorld, object][] {
  const world = node.scene.sys.matterPhysics?.world;
  return [node, ...objectsBelow(node)].flatMap(({ body }) =>
    world && body && "collisionFilter" in body ? [[world, body]] : [],
  );
}

function rememberBody(world: MatterWorld, body: object): () => void {
  const wasIn = world.has(body);
  return () => {
    if (world.has(body) !== wasIn) world[wasIn ? "add" : "remove"](body);
  };
}

/** Phaser has no skew, so any is lost. */
function place(node: GameObject, [a, b, c, d, x, y]: Matrix): void {
  const sign = Math.sign(node.scaleX ?? 1);
  const scaleX = sign * Math.hypot(a, b);
  const wanted = {
    x,
    y,
    rotation: Math.atan2(sign * b, sign * a),
    scaleX,
    scaleY: (a * d - b * c) / scaleX,
  };
  for (const [name, value] of Object.entries(wanted)) {
    // Rounding errors are no change.
    if (Number.isFinite(value) && Math.abs(value - Reflect.get(node, name)) > 1e-9)
      Reflect.set(node, name, value);
  }
}

/** A text is drawn into a canvas of its own, and a write to its style does not redraw that. */
function redrawText(style: TextStyle): void {
  const font = [style.fontStyle, style.fontSize, style.fontFamily].join(" ").trim();
  style.update(font !== style._font);
}

/** Not every kind of object has each of these members, and an undo must not add one. */
function remember(holder: object, names: readonly string[]): () => void {
  return rememberMembers(
    holder,
    names.filter((name) => name in holder),
  );
}
