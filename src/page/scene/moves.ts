import type { SceneNode } from "./graph.ts";
import type { Scene } from "./scene.ts";

/** What some changes of place come to, with the descendants of each node that moved. */
export interface Moves {
  /** On the stage now. Their parents are here too, since each may have got its first child. */
  arrived: SceneNode[];
  left: SceneNode[];
}

/** Every wait asks about the same changes, so they are followed once. */
const known = new WeakMap<readonly SceneNode[], Moves>();

export function movesOf(scene: Scene, moved: readonly SceneNode[]): Moves {
  const moves = known.get(moved) ?? follow(scene, moved);
  known.set(moved, moves);
  return moves;
}

function follow(scene: Scene, moved: readonly SceneNode[]): Moves {
  const { graph } = scene;
  const stage = graph.stage();
  const moves: Moves = { arrived: [], left: [] };
  const walked = new Set<SceneNode>();
  let lastParent: SceneNode | undefined;
  let parentOnStage = false;
  for (const root of moved) {
    const parent = graph.parent(root);
    // Siblings tend to come and go together.
    if (parent !== lastParent) {
      lastParent = parent;
      parentOnStage = parent !== undefined && scene.isOnStage(parent);
      if (parent && parentOnStage) moves.arrived.push(parent);
    }
    const list = parentOnStage || root === stage ? moves.arrived : moves.left;
    const stack: SceneNode[] = [];
    for (let node: SceneNode | undefined = root; node; node = stack.pop()) {
      list.push(node);
      if (list === moves.arrived) graph.watch(node, "place");
      if (!graph.childAt(node, 0) || walked.has(node)) continue;
      walked.add(node);
      for (const child of graph.children(node)) stack.push(child);
    }
  }
  return moves;
}
