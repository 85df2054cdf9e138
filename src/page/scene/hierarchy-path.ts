import { quote, suggest } from "../../util/text.ts";
import type { SceneNode } from "./adapter.ts";
import { tidyPath } from "./plain-text.ts";
import type { Scene } from "./scene.ts";

// A label may have slashes of its own, as a file's name does, so paths are compared as text.

/** The nodes that a tidy path leads through, by how much of it they take up. */
function follow(scene: Scene, path: string): Map<number, SceneNode[]> {
  const stage = scene.graph.stage();
  const reached = new Map([[0, stage ? [stage] : []]]);
  const closed = `${path}/`;
  const body = closed.startsWith("/DOM/") && scene.graph.dom?.root();
  if (body) reached.set("/DOM".length, [body]);
  for (let at = 0; at < path.length; at++) {
    for (const node of reached.get(at) ?? []) {
      for (const child of scene.graph.children(node)) {
        const segment = scene.segmentOf(child);
        const end = at + 1 + segment.length;
        if (closed[end] !== "/" || !path.startsWith(segment, at + 1)) continue;
        if (!reached.has(end)) reached.set(end, []);
        reached.get(end)?.push(child);
      }
    }
  }
  return reached;
}

export function nodesAtPath(scene: Scene, given: string): SceneNode[] {
  const path = tidyPath(given);
  return follow(scene, path).get(path.length) ?? [];
}

/** Says where a path stops leading anywhere. Undefined if it does not. */
export function explainPath(scene: Scene, given: string): string | undefined {
  const path = tidyPath(given);
  const reached = follow(scene, path);
  if (reached.has(path.length)) return undefined;
  const furthest = Math.max(...reached.keys());
  const children = reached.get(furthest)?.flatMap((node) => scene.graph.children(node));
  const names = new Set(children?.map((child) => scene.segmentOf(child)));
  const [step = ""] = path.slice(furthest + 1).split("/");
  return `${path.slice(0, furthest) || "The stage"} has no child ${quote(step)}. ${suggest(step, [...names], "Its children")}`;
}
