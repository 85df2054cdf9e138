/** Phaser as one tree: the game holds its scenes, and a scene the objects of its display list. */
import { is, isGame, isGameObject } from "./kinds.ts";
import type { Camera, ContainerMethods, GameObject, PhaserNode, Scene } from "./types.ts";

const NONE: readonly GameObject[] = [];
/** Phaser draws a scene whose status is in this range, which includes running. */
const [LOADING, PAUSED] = [3, 6];

export function parentOf(node: PhaserNode): PhaserNode | undefined {
  if (isGameObject(node)) {
    const { parentContainer, displayList: list } = node;
    return parentContainer ?? (list ? (isGameObject(list) ? list : list.scene) : undefined);
  }
  if (isGame(node)) return undefined;
  const { game } = node.sys;
  return game?.scene.scenes.includes(node) ? game : undefined;
}

export function childrenOf(node: PhaserNode): readonly PhaserNode[] {
  return isGame(node) ? node.scene.scenes : objectsIn(node);
}

/** In the order of the last render, which sorts by depth. */
export function objectsIn(node: Scene | GameObject): readonly GameObject[] {
  if (!isGameObject(node)) return node.sys.displayList?.list ?? NONE;
  const { list, exclusive } = node as GameObject & ContainerMethods;
  // The children of a container that is not exclusive stay where they were.
  return is(node, "Layer") || (is(node, "Container") && exclusive) ? list : NONE;
}

/** All below it, from the back to the front. With `camera`, only what that draws. */
export function* objectsBelow(node: Scene | GameObject, camera?: Camera): Iterable<GameObject> {
  const stack = objectsIn(node).toReversed();
  for (let next = stack.pop(); next; next = stack.pop()) {
    if (camera && !next.willRender(camera)) continue;
    yield next;
    const children = objectsIn(next);
    for (let index = children.length - 1; index >= 0; index--)
      stack.push(children[index] as GameObject);
  }
}

/** The object, then the containers and layers around it. */
export function lineageOf(object: GameObject): GameObject[] {
  const lineage: GameObject[] = [];
  for (let at: PhaserNode | undefined = object; at && isGameObject(at); at = parentOf(at))
    lineage.push(at);
  return lineage;
}

/** The scene that draws it, which need not be the one that made it. */
export function sceneOf(node: Scene | GameObject): Scene {
  if (!isGameObject(node)) return node;
  return (parentOf(lineageOf(node).at(-1) as GameObject) as Scene | undefined) ?? node.scene;
}

export function isDrawn({ sys: { settings } }: Scene): boolean {
  return settings.visible && settings.status >= LOADING && settings.status <= PAUSED;
}

/** The cameras that are switched on, from the back. */
export function camerasOf(scene: Scene): Camera[] {
  return scene.sys.cameras.cameras.filter(({ visible, alpha }) => visible && alpha > 0);
}

/** Those of them that ignore neither the object nor anything around it. */
export function camerasFor(object: GameObject): Camera[] {
  const ignoredBy = lineageOf(object).reduce((ids, { cameraFilter }) => ids | cameraFilter, 0);
  return camerasOf(sceneOf(object)).filter(({ id }) => !(id & ignoredBy));
}
