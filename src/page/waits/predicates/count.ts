import type { CountCondition } from "../../../protocol/commands/condition.ts";
import { quote } from "../../../util/text.ts";
import type { Scene } from "../../scene/scene.ts";
import { TargetResolver } from "../../scene/target-resolver.ts";
import type { Predicate } from "../predicate.ts";

/** A count needs every match, so it means nothing until the game is ready and all can be read. */
export function countPredicate(
  { scene, gate }: { scene: Scene; gate: { open: boolean } },
  { target, count }: CountCondition,
): Predicate {
  const resolver = new TargetResolver(scene, target);
  return {
    text: `the count of ${quote(target)} is ${count}`,
    read: () => {
      if (gate.open) resolver.refuseIfBlind();
      const { length } = resolver.all();
      const detail = length === 0 ? (): string => resolver.noMatch().message : undefined;
      return { value: length, identity: length, detail };
    },
    holds: ({ value }) => (gate.open ? value === count : undefined),
  };
}
