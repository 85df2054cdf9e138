import type { SceneNode } from "./graph.ts";
import type { Scene } from "./scene.ts";

/** How far up the tree to look for the object that keeps a node in a field. */
const NEAREST_HOLDERS = 8;
const OUTSIDE_HOLDERS = 64;

/** The name under which an ancestor, a tracked object or an exposed one keeps the node. */
export function fieldOf(scene: Scene, node: SceneNode): string | undefined {
  const { graph } = scene;
  const holders: object[] = [];
  for (let at = graph.parent(node); at && holders.length < NEAREST_HOLDERS; at = graph.parent(at)) {
    holders.push(at);
  }
  for (const holder of [...holders, ...holdersOffStage(scene, OUTSIDE_HOLDERS)]) {
    const name = Object.keys(holder).find(
      (key) => !key.startsWith("_") && fieldValue(holder, key) === node,
    );
    if (name !== undefined) return name;
  }
  return undefined;
}

export function holdersOffStage(scene: Scene, most = Infinity): object[] {
  return [...scene.outsideHolders(), ...scene.trackedOffStage(most)].slice(0, most);
}

/** Getters are left alone: one may make what it returns. */
export function fieldValue(holder: object, name: string): unknown {
  return Object.hasOwn(holder, name)
    ? Object.getOwnPropertyDescriptor(holder, name)?.value
    : undefined;
}
