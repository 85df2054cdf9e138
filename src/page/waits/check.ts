import type { Condition } from "../../protocol/commands/condition.ts";
import { thrownMessage } from "../commands/thrown.ts";
import type { Runtime } from "../runtime.ts";
import { NotYetError } from "../scene/lookup-error.ts";
import { Member, type Reading, show } from "../values/members.ts";
import { COMPARISONS } from "./compare.ts";

/** Small enough that a result with two values and an error stays under 2 KB. */
const VALUE_LENGTH = 300;

export interface Observation {
  reading: Reading;
  /** As it was at that moment. */
  shown: unknown;
}

/** What one look at the game found. It also carries all that the next look needs to remember. */
export interface Verdict {
  holds: boolean;
  first?: Observation;
  latest?: Observation;
  /** Set if this look failed. `mayPass` says that a later one might not. */
  problem?: { message: string; mayPass: boolean };
}

/** It changes nothing, so a look can be thrown away and taken again. */
export type Check = (previous: Verdict | undefined) => Verdict;

export function compileCheck(runtime: Runtime, condition: Condition): Check {
  const { member, op = "equals", value: operand = null } = condition;
  let resolver: Member | undefined;
  return (previous) => {
    let { first, latest } = previous ?? {};
    try {
      resolver ??= new Member(runtime, condition);
      const reading = resolver.read();
      latest = { reading, shown: show(reading, runtime, VALUE_LENGTH) };
      first ??= latest;
      const holds = COMPARISONS[op]({ member, reading, baseline: first.reading, operand });
      return { holds, first, latest };
    } catch (thrown) {
      const message = thrownMessage(thrown, runtime.scene);
      return {
        holds: false,
        first,
        latest,
        problem: { message, mayPass: thrown instanceof NotYetError },
      };
    }
  };
}
