import { messageOf } from "../../protocol/command-error.ts";
import type { MemberSummary } from "../../protocol/commands/values.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { Member, type MemberScope, type Reading, show } from "./members.ts";
import { changesWhenRead, isClass, memberNames } from "./reflection.ts";
import { whyNotWritable } from "./writable.ts";

const NOT_READ = "Not read, since its getter changes the game. get_value runs it.";

export function summariseRoots(scope: MemberScope): MemberSummary[] {
  const names = [...new Set(scope.roots.names())];
  return names.map((name) => summarise(scope, name, () => new Member(scope, { member: name })));
}

export function summariseMembers(
  scope: MemberScope,
  owner: Member,
): { members: MemberSummary[]; note?: string } {
  const { graph } = scope.scene;
  const { value, note } = owner.resolve();
  if (Object(value) !== value || scope.scene.isDestroyed(value as object)) {
    return {
      members: [],
      note: `${owner.path} is not a live object, so it has no members. Use get_value.`,
    };
  }
  const isListed = graph.isNode(value)
    ? (name: string) => !graph.editingOf(value)?.isInternal?.(name, value)
    : () => true;
  // Pixi's `name` is an old spelling of `label`, and reading it logs a warning.
  const isAlias = (name: string): boolean =>
    name === "name" && graph.isNode(value) && !Object.hasOwn(value, name);
  const names = memberNames(value as object, scope.scene.privateMembers).filter(
    (name) => isListed(name) && !isAlias(name),
  );
  const members = names
    .slice(0, LIMITS.members.listed)
    .map((name) =>
      changesWhenRead(value as object, name)
        ? { name, type: "unknown", value: null, writable: false, error: NOT_READ }
        : summarise(scope, name, () => owner.child(name)),
    );
  const cut =
    names.length > LIMITS.members.listed &&
    `The first ${LIMITS.members.listed} of ${names.length} members.`;
  return { members, note: [note, cut].filter(Boolean).join(" ") || undefined };
}

function summarise(scope: MemberScope, name: string, find: () => Member): MemberSummary {
  try {
    const member = find();
    const resolved = member.resolve();
    const { value } = resolved;
    if (typeof value === "function") {
      const type = isClass(value) ? "class" : "function";
      return { name, type, value: show({ value }, scope), writable: false };
    }
    const reading = member.readingOf(resolved);
    return {
      name,
      type: typeOf(scope, reading),
      value: show(reading, scope, LIMITS.members.valueLength),
      writable: whyNotWritable(scope.scene, resolved) === undefined,
      ...(reading.enumNames && { choices: [...reading.enumNames.keys()] }),
    };
  } catch (thrown) {
    return { name, type: "unknown", value: null, writable: false, error: messageOf(thrown) };
  }
}

function typeOf({ scene }: MemberScope, { value, enumNames }: Reading): string {
  if (enumNames) return "enum";
  if (value === null) return "null";
  return typeof value === "object" ? scene.typeOf(value) : typeof value;
}
