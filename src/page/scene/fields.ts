import type { SceneNode } from "./graph.ts";
import type { Scene } from "./scene.ts";

/** How far up the tree to look for the object that keeps a node in a field. */
const NEAREST_HOLDERS = 8;
const OUTSIDE_HOLDERS = 64;
const MANY_KEYS = 200;

/** The name under which an ancestor, a tracked object or an exposed one keeps the node. */
export function fieldOf(scene: Scene, node: SceneNode): string | undefined {
  const { graph } = scene;
  const holders: object[] = [];
  for (let at = graph.parent(node); at && holders.length < NEAREST_HOLDERS; at = graph.parent(at)) {
    holders.push(at);
  }
  for (const holder of [...holders, ...holdersOffStage(scene, OUTSIDE_HOLDERS)]) {
    const name = (largeHolders.get(holder) ?? fieldsOf(scene, holder)).get(node);
    if (name !== undefined) return name;
  }
  return undefined;
}

/** Kept only while the listing that asked is made, or each of its objects would read them all again. */
const largeHolders = new Map<object, Map<unknown, string>>();

function fieldsOf({ graph }: Scene, holder: object): Map<unknown, string> {
  const keys = Object.keys(holder);
  const fields = new Map<unknown, string>();
  for (const key of keys.reverse()) {
    const value = key.startsWith("_") ? undefined : fieldValue(holder, key);
    if (graph.isNode(value)) fields.set(graph.unwrap(value), key);
  }
  if (keys.length > MANY_KEYS) {
    largeHolders.set(holder, fields);
    queueMicrotask(() => largeHolders.delete(holder));
  }
  return fields;
}

export function holdersOffStage(scene: Scene, most = Infinity): object[] {
  return [...scene.outsideHolders(), ...scene.trackedOffStage(most)].slice(0, most);
}

/** Getters are left alone: one may make what it returns. */
export function fieldValue(holder: object, name: string): unknown {
  try {
    return Object.hasOwn(holder, name)
      ? Object.getOwnPropertyDescriptor(holder, name)?.value
      : undefined;
  } catch {
    // It is another origin's window.
    return undefined;
  }
}
