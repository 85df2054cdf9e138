import { isReachable } from "../../common/member-names.ts";
import type { SceneNode } from "./adapter.ts";
import type { SceneGraph } from "./graph.ts";

/** How far up the tree to look for the object that keeps a node in a field. */
const NEAREST_HOLDERS = 8;

/** The name under which an ancestor, or else one of `others`, keeps the node. */
export function fieldOf(
  graph: SceneGraph,
  node: SceneNode,
  others: object[],
  privateMembers: boolean,
): string | undefined {
  const holders: object[] = [];
  for (let at = graph.parent(node); at && holders.length < NEAREST_HOLDERS; at = graph.parent(at)) {
    holders.push(at);
  }
  for (const holder of [...holders, ...others]) {
    const name = graph.snapshot
      .once("fields", holder, () => fieldsOf(graph, holder, privateMembers))
      .get(node);
    if (name !== undefined) return name;
  }
  return undefined;
}

/** The nodes in the holder's fields, each with the first name that it has there. */
export function fieldsOf(
  graph: SceneGraph,
  holder: object,
  privateMembers: boolean,
): Map<unknown, string> {
  const fields = new Map<unknown, string>();
  for (const key of Object.keys(holder).reverse()) {
    const value = isReachable(key, privateMembers) ? fieldValue(holder, key) : undefined;
    if (graph.isNode(value)) fields.set(graph.unwrap(value), key);
  }
  return fields;
}

/** Getters are left alone, since one may create what it returns. */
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
