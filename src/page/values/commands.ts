import { getValue, listMembers } from "../../protocol/commands/values.ts";
import type { Frames } from "../clock/frames.ts";
import type { Registry } from "../commands/registry.ts";
import { summariseMembers, summariseRoots } from "./list-members.ts";
import { Member, type MemberScope, show } from "./members.ts";
import { whereTest } from "./where.ts";

export function addValueCommands(registry: Registry, scope: MemberScope, frames: Frames): void {
  const { scene, roots } = scope;
  scene.outsideHolders = () => roots.exposedObjects();
  scene.whereTest = (path, wanted) => whereTest(scope, path, wanted);

  registry.addBuiltIn(getValue, (source) => {
    const reading = new Member(scope, source).read();
    const { note, matchCount } = reading;
    return { value: show(reading, scope), frame: frames.count, note, matchCount };
  });

  registry.addBuiltIn(listMembers, ({ member, target, findType }) => {
    const frame = frames.count;
    const source = { member: member?.trim() || undefined, target, findType };
    if (source.member === undefined && target === undefined && findType === undefined) {
      return { members: summariseRoots(scope), frame };
    }
    return { ...summariseMembers(scope, new Member(scope, source).pinned()), frame };
  });
}
