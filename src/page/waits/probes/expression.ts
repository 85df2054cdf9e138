import { clip, tidyText } from "../../../util/text.ts";
import { compileExpression } from "../../observe/compile.ts";
import type { Runtime } from "../../runtime.ts";
import { NotYetError } from "../../scene/lookup-error.ts";
import { type Observation, observed, type Probe } from "../leaf.ts";

export function expressionProbe(runtime: Runtime, code: string): Probe<Observation> {
  const evaluate = compileExpression(runtime, code);
  const read = (): unknown => {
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
    observe: () => observed({ value: read() ?? null }, runtime),
    judge: ({ identity }) => {
      if (!(identity instanceof Promise)) return Boolean(identity);
      identity.catch(() => {});
      throw new Error(
        "The expression gave a promise, which is always truthy. It must not be async.",
      );
    },
  };
}
