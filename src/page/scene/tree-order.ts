import type { SceneNode } from "./graph.ts";
import type { Scene } from "./scene.ts";

/** Up to this many children are put in order by their indexes, and more by reading their parent's list. */
const FEW = 16;

/** The objects in tree order, then those off the stage. It visits only them and their ancestors. */
export function inTreeOrder(scene: Scene, objects: readonly object[]): object[] {
  if (objects.length < 2) return [...objects];
  const { graph } = scene;
  const branches = new Map<SceneNode, Set<SceneNode>>();
  for (const object of objects) {
    let node = object;
    for (
      let parent = graph.isNode(node) && graph.parent(node);
      parent;
      parent = graph.parent(node)
    ) {
      const known = branches.get(parent);
      branches.set(parent, (known ?? new Set<SceneNode>()).add(node));
      if (known) break;
      node = parent;
    }
  }
  const left = new Set(objects);
  const ordered: object[] = [];
  const stack = [graph.stage()];
  for (let node = stack.pop(); node; node = stack.pop()) {
    if (left.delete(node)) ordered.push(node);
    const branch = branches.get(node);
    if (!branch) continue;
    const children =
      branch.size > FEW
        ? graph.children(node).filter((child) => branch.has(child))
        : [...branch].sort((a, b) => scene.indexOf(a) - scene.indexOf(b));
    for (const child of children.reverse()) stack.push(child);
  }
  return ordered.concat([...left]);
}

/** Everything inside any of `roots`, which come in tree order. Each node comes once. */
export function descendantsOf(scene: Scene, roots: readonly object[]): Set<SceneNode> {
  const inside = new Set<SceneNode>();
  for (const root of roots) {
    if (!scene.graph.isNode(root) || inside.has(root)) continue;
    for (const node of scene.subtree(root)) if (node !== root) inside.add(node);
  }
  return inside;
}
