import { CommandError } from "../../protocol/command-error.ts";
import { getValue, listMembers, setValue } from "../../protocol/commands/values.ts";
import type { Runtime } from "../runtime.ts";
import { TypeResolver } from "../scene/find-type.ts";
import { findOnlyTarget, findTargets } from "../scene/targets.ts";
import { summariseMembers, summariseRoots } from "./list-members.ts";
import { Member, show } from "./members.ts";
import { write } from "./write.ts";

export function addValueCommands(runtime: Runtime): void {
  const { registry, scene, roots, clock } = runtime;
  scene.outsideHolders = () => roots.exposedObjects();

  registry.addBuiltIn(getValue, (source) => {
    const reading = new Member(runtime, source).read();
    const { note, matchCount } = reading;
    return { value: show(reading, runtime), frame: clock.frames.count, note, matchCount };
  });

  registry.addBuiltIn(listMembers, ({ member, target, findType }) => {
    const frame = clock.frames.count;
    const source = { member: member?.trim() || undefined, target, findType };
    if (source.member === undefined && target === undefined && findType === undefined) {
      return { members: summariseRoots(runtime), frame };
    }
    return { ...summariseMembers(runtime, new Member(runtime, source).pinned()), frame };
  });

  registry.addBuiltIn(setValue, ({ member: path, value, target, findType }, context) => {
    let owner = target === undefined ? undefined : findOnlyTarget(scene, target);
    if (findType !== undefined) {
      const { object, note } = new TypeResolver(scene, findType).first();
      const instances = findTargets(scene, { type: findType.trim() });
      if (note && instances.length === 1) throw new CommandError("ambiguous_target", note);
      owner = note ? findOnlyTarget(scene, { type: findType.trim() }) : object;
    }
    // Pinned, because the write may change what the target matches.
    const member = new Member(runtime, { member: path, target, findType }).pinned(owner);
    const previous = show(member.read(), runtime);
    write(runtime, member, value, context);
    return { value: show(member.read(), runtime), previous, frame: clock.frames.count };
  });
}
