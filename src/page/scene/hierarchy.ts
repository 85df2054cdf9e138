import type { HierarchyNode } from "../../protocol/commands/scene.ts";
import type { Scene } from "./scene.ts";

/** Level by level, so that a tree cut at `limit` keeps its main parts. */
export function hierarchyOf(
  scene: Scene,
  top: object,
  depth: number,
  limit: number,
): { root: HierarchyNode; count: number; total: number } {
  const { graph } = scene;
  const root: HierarchyNode = scene.identityOf(top);
  if (!graph.isNode(top)) return { root, count: 1, total: 1 };
  const queue = [{ node: top, entry: root, level: 0 }];
  for (const { node, entry, level } of queue) {
    const children = graph.children(node);
    if (!graph.isVisible(node)) entry.visible = false;
    if (graph.isInteractive(node)) entry.interactive = true;
    if (children.length > 0) entry.childCount = children.length;
    for (const child of level < depth ? children.slice(0, limit - queue.length) : []) {
      const childEntry = scene.namesOf(child);
      entry.children ??= [];
      entry.children.push(childEntry);
      queue.push({ node: child, entry: childEntry, level: level + 1 });
    }
  }
  return { root, count: queue.length, total: graph.subtree(top).length };
}
