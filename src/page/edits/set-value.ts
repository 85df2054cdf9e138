import type { HandlerContext } from "../../protocol/command.ts";
import { CommandError, messageOf } from "../../protocol/command-error.ts";
import { setValue } from "../../protocol/commands/values.ts";
import type { Frames } from "../clock/frames.ts";
import type { Registry } from "../commands/registry.ts";
import { forGame } from "../platform/for-game.ts";
import { TypeResolver } from "../scene/find-type.ts";
import { findOnlyTarget, findTargets } from "../scene/targets.ts";
import { Member, type MemberScope, type ResolvedPath, show } from "../values/members.ts";
import { mapKeyFor } from "../values/reflection.ts";
import { whyNotWritable } from "../values/writable.ts";
import { checkedValue } from "./checked-value.ts";
import { sceneEdit } from "./scene-edit.ts";

export function addSetValue(registry: Registry, scope: MemberScope, frames: Frames): void {
  const { scene } = scope;
  registry.addBuiltIn(setValue, ({ member: path, value, target, findType }, context) => {
    let owner = target === undefined ? undefined : findOnlyTarget(scene, target);
    if (findType !== undefined) {
      const { object, note } = new TypeResolver(scene, findType).first();
      const instances = findTargets(scene, { type: findType.trim() });
      if (note && instances.length === 1) throw new CommandError("ambiguous_target", note);
      owner = note ? findOnlyTarget(scene, { type: findType.trim() }) : object;
    }
    // Pinned, because the write may change what the target matches.
    const member = new Member(scope, { member: path, target, findType }).pinned(owner);
    const previous = show(member.read(), scope);
    write(scope, member, forGame(value), context);
    return { value: show(member.read(), scope), previous, frame: frames.count };
  });
}

/** Writes one member; or for an object given to a member that holds one, each of its keys. */
function write(
  scope: MemberScope,
  member: Member,
  operand: unknown,
  context: HandlerContext,
): void {
  const path = member.resolve();
  const reading = member.readingOf(path);
  const isRecord = typeof operand === "object" && operand !== null && !Array.isArray(operand);
  if (isRecord && typeof reading.value === "object" && reading.value !== null) {
    for (const [key, item] of Object.entries(operand))
      write(scope, member.child(key), item, context);
    return;
  }
  const refusal = whyNotWritable(scope.scene, path);
  if (refusal) throw new CommandError("not_writable", `Cannot set ${member.path}: ${refusal}.`);
  const value = checkedValue(scope.scene, path, reading, operand, member.path);
  try {
    assign(scope, path, value, context);
  } catch (thrown) {
    throw new CommandError("setter_threw", `Setting ${member.path} threw: ${messageOf(thrown)}`);
  }
}

function assign(
  { scene }: MemberScope,
  { steps, value: previous }: ResolvedPath,
  value: unknown,
  context: HandlerContext,
): void {
  const { holder, name } = steps.at(-1) as { holder: Record<string, unknown>; name: string };
  const key = mapKeyFor(holder, name);
  const put = (next: unknown): void => {
    if (holder instanceof Map && key !== undefined) holder.set(key, next);
    else holder[name] = next;
  };
  const inherited = key === undefined && !Object.hasOwn(holder, name);
  // A setter may copy a list into the one that it has.
  const items = Array.isArray(previous) && key === undefined ? [...previous] : undefined;
  const { graph } = scene;
  const fromNode = steps.findLast((step) => graph.isNode(step.holder));
  const owner = fromNode?.holder as object;
  const restore = fromNode && graph.editingOf(owner)?.rememberSideEffects?.(owner, fromNode.name);
  const edit = sceneEdit(scene, [owner], {
    undo: () => {
      put(items && holder[name] === previous ? items : previous);
      if (inherited) delete holder[name];
      restore?.();
    },
    redo: () => put(value),
  });
  // Recorded first: a setter can throw when it has already changed something.
  context.recordUndo(edit);
  edit.redo();
}
