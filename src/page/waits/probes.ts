import { CommandError, messageOf } from "../../protocol/command-error.ts";
import type { WireCondition } from "../../protocol/commands/condition.ts";
import type { Runtime } from "../runtime.ts";
import { NotYetError } from "../scene/lookup-error.ts";
import { thrownMessage } from "../values/thrown.ts";
import type { LeafCompiler } from "./check.ts";
import { leafCheck, type Observation, type Probe } from "./leaf.ts";
import { expressionProbe } from "./probes/expression.ts";
import { memberProbe } from "./probes/member.ts";
import { stateProbe } from "./probes/state.ts";

/** One line for each kind of condition that reads the game. */
function probeOf(runtime: Runtime, condition: WireCondition, alone: boolean): Probe<Observation> {
  if ("member" in condition) return memberProbe(runtime, condition, alone);
  if ("is" in condition) return stateProbe(runtime, condition);
  if ("expression" in condition) return expressionProbe(runtime, condition.expression);
  throw new Error("This kind of condition has no probe.");
}

/** Compiles the conditions that have no parts. One that could never be read is refused here. */
export function leavesOf(runtime: Runtime): LeafCompiler {
  return (condition, path) => {
    const alone = path === "condition";
    const probe = refusedAt(path, () => probeOf(runtime, condition, alone));
    return leafCheck(probe, path, (thrown) => ({
      describe: () => `${alone ? "" : `${path}: `}${thrownMessage(thrown, runtime.scene)}`,
      mayPass: thrown instanceof NotYetError,
    }));
  };
}

/** Gives an error from `make` the path of the parameter that caused it. */
export function refusedAt<Made>(path: string, make: () => Made): Made {
  try {
    return make();
  } catch (thrown) {
    const errorCode = thrown instanceof CommandError ? thrown.errorCode : "invalid_parameters";
    throw new CommandError(errorCode, `${path}: ${messageOf(thrown)}`, { path });
  }
}
