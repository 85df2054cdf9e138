import type { MemberCondition } from "../../../protocol/commands/condition.ts";
import { clip, quote } from "../../../util/text.ts";
import type { Runtime } from "../../runtime.ts";
import { NotYetError } from "../../scene/lookup-error.ts";
import { Member } from "../../values/members.ts";
import { observed, type Probe } from "../leaf.ts";
import { COMPARISONS } from "./compare.ts";

export function memberProbe(
  runtime: Runtime,
  condition: MemberCondition,
  alone: boolean,
): Probe<ReturnType<typeof observed>> {
  const { member, op = "equals", value: operand = null, target, findType } = condition;
  // A lone malformed path is a wait that fails, where any other is a refusal.
  let resolver = alone ? undefined : new Member(runtime, condition);
  const owner = findType ?? (target === undefined ? undefined : quote(target));
  return {
    text: [clip(member, 80), owner && `of ${owner}`, op, op !== "changed" && quote(operand)]
      .filter(Boolean)
      .join(" "),
    observe: () => {
      resolver ??= new Member(runtime, condition);
      const reading = resolver.poll();
      return reading instanceof NotYetError ? reading : observed(reading, runtime);
    },
    judge: ({ reading }, first) =>
      COMPARISONS[op]({ member, reading, baseline: first.reading, operand }),
  };
}
