import type { HierarchyNode } from "../../protocol/commands/scene.ts";
import type { Identity } from "../../protocol/commands/target.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { escapeRegExp } from "../../util/text.ts";
import type { Reader } from "../session.ts";
import { nameOf, type TreeRow } from "./tree-rows.ts";

const NAMES = ["label", "field", "text", "texture", "type"] as const;
const { childrenPerPage: MOST_ROWS } = LIMITS.editor;

export interface Matches {
  rows: TreeRow[];
  /** Set if there are more than `rows` has. */
  isCut: boolean;
}

/** The objects that have `words` in any of their names. Undefined if the game is busy. */
export async function searchTree(read: Reader, words: string): Promise<Matches | undefined> {
  const [tree] =
    (await read<{ root: HierarchyNode; count: number; total: number }>("get_scene_hierarchy", [
      { limit: LIMITS.editor.searchedObjects },
    ])) ?? [];
  if (!tree) return undefined;
  const found = new Map<number, TreeRow>();
  const add = (node: HierarchyNode, note: string): void => {
    const row = { key: `${node.instanceId}`, level: 1, name: nameOf(node), note, node };
    if (!found.has(node.instanceId)) found.set(node.instanceId, row);
  };
  const sought = words.toLowerCase();
  const visit = (node: HierarchyNode, path: string): void => {
    for (const child of node.children ?? []) {
      if (NAMES.some((name) => child[name]?.toLowerCase().includes(sought)))
        add(child, path || "/");
      visit(child, `${path}/${nameOf(child)}`);
    }
  };
  if (tree.success) visit(tree.result.root, "");

  // The rest of a larger scene is searched by targets, which take a field or a type only whole.
  if (tree.success && tree.result.count < tree.result.total) {
    const part = { pattern: escapeRegExp(words), flags: "i" };
    const replies = await read<{ objects: Identity[] }>(
      "find_gameobjects",
      NAMES.map((name) => ({
        target: { [name]: name === "field" || name === "type" ? words : part },
        limit: MOST_ROWS + 1,
      })),
    );
    for (const object of replies?.flatMap((reply) => (reply.success ? reply.result.objects : [])) ??
      [])
      add(object, object.hierarchyPath?.replace(/\/[^/]*$/, "") || "/");
  }
  return { rows: [...found.values()].slice(0, MOST_ROWS), isCut: found.size > MOST_ROWS };
}
