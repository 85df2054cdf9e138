import type { HandlerContext } from "../../protocol/command.ts";
import { CommandError, messageOf } from "../../protocol/command-error.ts";
import type { Operand } from "../../protocol/commands/condition.ts";
import { quote } from "../../util/text.ts";
import { sceneEdit } from "../edits/scene-edit.ts";
import type { Runtime } from "../runtime.ts";
import { coerce } from "./coerce.ts";
import type { Member, Trail } from "./members.ts";
import { descriptorOf, isPlatformObject, mapKeyFor } from "./reflection.ts";

/** Why `set_value` refuses the member at the trail's end. Undefined if it does not. */
export function whyNotWritable({ scene }: Runtime, { origin, steps }: Trail): string | undefined {
  const { graph } = scene;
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
  if (lastNode && graph.editor.isInternal(lastNode.name)) {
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

/** Writes one member; or for an object given to a member that holds one, each of its keys. */
export function write(
  runtime: Runtime,
  member: Member,
  operand: unknown,
  context: HandlerContext,
): void {
  const trail = member.trail();
  const reading = member.readingOf(trail);
  const isRecord = typeof operand === "object" && operand !== null && !Array.isArray(operand);
  if (isRecord && typeof reading.value === "object" && reading.value !== null) {
    for (const [key, item] of Object.entries(operand))
      write(runtime, member.child(key), item, context);
    return;
  }
  const refusal = whyNotWritable(runtime, trail);
  if (refusal) throw new CommandError("not_writable", `Cannot set ${member.path}: ${refusal}.`);
  const misfit = misfitOf(runtime, trail, operand);
  if (misfit)
    throw new CommandError(
      "type_mismatch",
      `${member.path} is ${misfit}, and ${quote(operand)} does not fit it.`,
    );
  const isColour = typeof reading.value === "number" && /^\s*#[\da-f]{6}\s*$/i.test(`${operand}`);
  const given = isColour ? `${operand}`.replace("#", "0x") : operand;
  const value = typeof given === "object" ? given : coerce(given as Operand, reading, member.path);
  try {
    assign(runtime, trail, value, context);
  } catch (thrown) {
    throw new CommandError("setter_threw", `Setting ${member.path} threw: ${messageOf(thrown)}`);
  }
}

/** What the member is, if a list, an object or null cannot take its place. */
function misfitOf(
  { scene }: Runtime,
  { value, steps }: Trail,
  operand: unknown,
): string | undefined {
  if (typeof operand !== "object" || value === null || value === undefined) return undefined;
  const kind = typeof value === "object" ? "an object" : `a ${typeof value}`;
  if (operand !== null) return Array.isArray(value) && Array.isArray(operand) ? undefined : kind;
  // A game's own number may be nullable, but null in a transform is never meant.
  const drawn = steps.some(({ holder }) => scene.graph.isNode(holder));
  const { holder, name } = steps.at(-1) as Trail["steps"][number];
  const isAccessor = descriptorOf(holder as object, name)?.set !== undefined;
  return drawn && isAccessor && typeof value === "number" ? kind : undefined;
}

function assign(
  { scene }: Runtime,
  { steps, value: previous }: Trail,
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
  const restore = graph.isNode(holder) ? graph.editor.rememberSideEffects(holder, name) : undefined;
  const owner = steps.filter((step) => graph.isNode(step.holder)).at(-1)?.holder;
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
