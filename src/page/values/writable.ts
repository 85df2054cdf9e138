import { descriptorOf } from "../platform/patch.ts";
import type { Scene } from "../scene/scene.ts";
import type { ResolvedPath } from "./members.ts";
import { isPlatformObject, mapKeyFor } from "./reflection.ts";

/** Why `set_value` refuses the member at the path's end. Undefined if it does not. */
export function whyNotWritable(
  { graph }: Scene,
  { origin, steps }: ResolvedPath,
): string | undefined {
  const last = steps.at(-1);
  if (!last) return "it is a root; name one of its members";
  if (steps.some(({ holder }) => isPlatformObject(holder))) {
    return "it belongs to the DOM, the browser or a prototype";
  }
  const lastNode = steps.filter(({ holder }) => graph.isNode(holder)).at(-1);
  if (!lastNode && origin === "global") return "it is reached from a page global; expose its root";
  if (!lastNode && origin === "builtIn") {
    return "it is not the game's; set_time_settings and the editor_ commands change time and play mode";
  }
  const node = lastNode?.holder as object;
  if (lastNode && graph.editingOf(node)?.isInternal?.(lastNode.name, node)) {
    return `${lastNode.name} is the engine's bookkeeping; set_parent and delete_gameobject change the tree`;
  }
  const { holder, name } = last;
  if (mapKeyFor(holder, name) !== undefined) return undefined;
  if (Object(holder) !== holder) return "it is part of a string or a number";
  if (Array.isArray(holder) && name === "length")
    return "it is a list's length; set the whole list";
  const { set, writable } = descriptorOf(holder as object, name) ?? {};
  return set || writable ? undefined : "it is read-only";
}
