import { messageOf } from "../../protocol/command-error.ts";
import type { MemberSummary } from "../../protocol/commands/values.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { Runtime } from "../runtime.ts";
import { Member, type Reading, show } from "./members.ts";
import { isClass, memberNames } from "./reflection.ts";
import { whyNotWritable } from "./write.ts";

export function summariseRoots(runtime: Runtime): MemberSummary[] {
  const names = [...new Set(runtime.roots.names())];
  return names.map((name) => summarise(runtime, name, () => new Member(runtime, { member: name })));
}

export function summariseMembers(
  runtime: Runtime,
  owner: Member,
): { members: MemberSummary[]; note?: string } {
  const { graph } = runtime.scene;
  const { value, note } = owner.trail();
  if (Object(value) !== value || runtime.scene.isDestroyed(value as object)) {
    return {
      members: [],
      note: `${owner.path} is not a live object, so it has no members. Use get_value.`,
    };
  }
  const isListed = graph.isNode(value)
    ? (name: string) => !graph.editor.isInternal(name)
    : () => true;
  // Pixi's `name` is an old spelling of `label`, and reading it logs a warning.
  const isAlias = (name: string): boolean =>
    name === "name" && graph.isNode(value) && !Object.hasOwn(value, name);
  const names = memberNames(value as object).filter((name) => isListed(name) && !isAlias(name));
  const members = names
    .slice(0, LIMITS.members.listed)
    .map((name) => summarise(runtime, name, () => owner.child(name)));
  const cut =
    names.length > LIMITS.members.listed &&
    `The first ${LIMITS.members.listed} of ${names.length} members.`;
  return { members, note: [note, cut].filter(Boolean).join(" ") || undefined };
}

function summarise(runtime: Runtime, name: string, find: () => Member): MemberSummary {
  try {
    const member = find();
    const trail = member.trail();
    const { value } = trail;
    if (typeof value === "function") {
      const type = isClass(value) ? "class" : "function";
      return { name, type, value: show({ value }, runtime), writable: false };
    }
    const reading = member.readingOf(trail);
    return {
      name,
      type: typeOf(runtime, reading),
      value: show(reading, runtime, LIMITS.members.valueLength),
      writable: whyNotWritable(runtime, trail) === undefined,
      ...(reading.enumNames && { choices: [...reading.enumNames.keys()] }),
    };
  } catch (thrown) {
    return { name, type: "unknown", value: null, writable: false, error: messageOf(thrown) };
  }
}

function typeOf({ scene }: Runtime, { value, enumNames }: Reading): string {
  if (enumNames) return "enum";
  if (value === null) return "null";
  return typeof value === "object" ? scene.typeOf(value) : typeof value;
}
