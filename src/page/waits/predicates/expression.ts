import { LIMITS } from "../../../protocol/limits.ts";
import { clip, tidyText } from "../../../util/text.ts";
import { compileExpression } from "../../observe/compile.ts";
import { NotYetError } from "../../scene/lookup-error.ts";
import { type MemberScope, show } from "../../values/members.ts";
import type { Predicate } from "../predicate.ts";

export function expressionPredicate(scope: MemberScope, code: string): Predicate {
  const evaluate = compileExpression(scope, code);
  const run = (): unknown => {
    try {
      const result = evaluate();
      return typeof result === "function" ? result() : result;
    } catch (thrown) {
      // These are what JavaScript throws for a name or an object that is not there yet.
      if (!(thrown instanceof ReferenceError || thrown instanceof TypeError)) throw thrown;
      throw new NotYetError("not_found", `${thrown.name}: ${thrown.message}.`);
    }
  };
  return {
    text: clip(tidyText(code), 120),
    read: () => {
      const value = run() ?? null;
      return { value: show({ value }, scope, LIMITS.waitValueLength), identity: value };
    },
    holds: ({ identity }) => {
      if (!(identity instanceof Promise)) return Boolean(identity);
      identity.catch(() => {});
      throw new Error(
        "The expression gave a promise, which is always truthy. It must not be async.",
      );
    },
  };
}
