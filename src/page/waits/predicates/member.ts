import { CommandError } from "../../../protocol/command-error.ts";
import type { MemberCondition } from "../../../protocol/commands/condition.ts";
import { LIMITS } from "../../../protocol/limits.ts";
import { clip, quote } from "../../../util/text.ts";
import { NotYetError } from "../../scene/lookup-error.ts";
import { Member, type MemberScope, type Reading, show } from "../../values/members.ts";
import type { Observation, Predicate } from "../predicate.ts";
import { OPERATORS } from "./operators.ts";

/** `isWhole` says that the wait's condition is this and nothing more. */
export function memberPredicate(
  scope: MemberScope,
  condition: MemberCondition,
  isWhole: boolean,
  needsAbsence = false,
): Predicate<Observation & { reading: Reading }> {
  const { member, op = "equals", value: operand = null, target, findType } = condition;
  // A malformed path in a larger condition refuses the request. On its own it gives a failed wait,
  // so there it is parsed at the first read.
  let resolver = isWhole ? undefined : new Member(scope, condition);
  let missing: NotYetError | undefined;
  const whyBlind = (): string | undefined =>
    missing?.errorCode === "unsupported" ? missing.message : undefined;
  const owner = findType ?? (target === undefined ? undefined : quote(target));
  return {
    text: [clip(member, 80), owner && `of ${owner}`, op, op !== "changed" && quote(operand)]
      .filter(Boolean)
      .join(" "),
    read: () => {
      resolver ??= new Member(scope, condition);
      const reading = resolver.poll();
      missing = reading instanceof NotYetError ? reading : undefined;
      const blindness = needsAbsence && whyBlind();
      if (blindness) return new CommandError("unsupported", blindness);
      if (reading instanceof NotYetError) return reading;
      reading.value = reading.shownText ?? reading.value;
      const { value: identity, note, matchCount } = reading;
      const value = show(reading, scope, LIMITS.waitValueLength);
      return { value, identity, note, matchCount, reading };
    },
    holds: ({ reading }, first) =>
      OPERATORS[op]({ member, reading, baseline: first.reading, operand }),
    whyBlind,
  };
}
