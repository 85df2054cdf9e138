import { quote, suggest } from "../../protocol/names.ts";
import type { SceneNode } from "./graph.ts";
import type { Scene } from "./scene.ts";

// A label may have slashes of its own, as a file's name does, so paths are compared as text.

/** With one slash before each step and no space around it. The stage's is empty. */
export function tidyPath(path: string): string {
  const steps = path.split("/").map((step) => step.trim());
  return steps.map((step) => step && `/${step}`).join("");
}

/** What is left of a tidy path without the node's own step. Undefined if it ends in another. */
export function pathAbove(scene: Scene, node: SceneNode, path: string): string | undefined {
  const segment = scene.segmentOf(node);
  const slash = path.length - segment.length - 1;
  return path[slash] === "/" && path.endsWith(segment) ? path.slice(0, slash) : undefined;
}

export function isAtPath(scene: Scene, node: SceneNode, path: string): boolean {
  let at: SceneNode | undefined = node;
  let rest: string | undefined = path;
  for (; at && rest; at = scene.graph.parent(at)) rest = pathAbove(scene, at, rest);
  return rest === "" && at !== undefined && at === scene.graph.stage();
}

/** Says where a path stops leading anywhere. Undefined if it does not. */
export function explainPath(scene: Scene, given: string): string | undefined {
  const path = `${tidyPath(given)}/`;
  const stage = scene.graph.stage();
  /** The nodes that the path leads through, by how much of it they take up. */
  const reached = new Map([[0, stage ? [stage] : []]]);
  let [furthest, names] = [0, new Set<string>()];
  for (let at = 0; at < path.length - 1; at++) {
    const nodes = reached.get(at);
    if (!nodes) continue;
    [furthest, names] = [at, new Set()];
    for (const child of nodes.flatMap((node) => scene.graph.children(node))) {
      const segment = scene.segmentOf(child);
      names.add(segment);
      if (!path.startsWith(`/${segment}/`, at)) continue;
      const end = at + segment.length + 1;
      if (!reached.has(end)) reached.set(end, []);
      reached.get(end)?.push(child);
    }
  }
  if (reached.has(path.length - 1)) return undefined;
  const step = path.slice(furthest + 1, path.indexOf("/", furthest + 1));
  return `${path.slice(0, furthest) || "The stage"} has no child ${quote(step)}. ${suggest(step, [...names], "Its children")}`;
}
