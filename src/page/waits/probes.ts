import { CommandError, messageOf } from "../../protocol/command-error.ts";
import type {
  MemberCondition,
  StateCondition,
  WireCondition,
} from "../../protocol/commands/condition.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { clip, quote } from "../../protocol/names.ts";
import { thrownMessage } from "../commands/thrown.ts";
import { judgeClickable, judgeVisible } from "../input/actionability.ts";
import { compileExpression } from "../observe/compile.ts";
import type { Runtime } from "../runtime.ts";
import { NotYetError } from "../scene/lookup-error.ts";
import { TargetResolver } from "../scene/target-resolver.ts";
import { Member, type Reading, show } from "../values/members.ts";
import type { LeafCompiler } from "./check.ts";
import { COMPARISONS } from "./compare.ts";
import { leafCheck, type Observation, type Probe } from "./leaf.ts";

/** Compiles the conditions that read the game. One that could never be read is refused here. */
export function leavesOf(runtime: Runtime): LeafCompiler {
  return (condition, path) =>
    leafCheck(
      refusedAt(path, () => probeOf(runtime, condition, path)),
      path,
      (thrown) => ({
        // A lone condition needs no saying which part it is.
        get message() {
          return `${path === "condition" ? "" : `${path}: `}${thrownMessage(thrown, runtime.scene)}`;
        },
        mayPass: thrown instanceof NotYetError,
      }),
    );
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

function probeOf(runtime: Runtime, condition: WireCondition, path: string): Probe<Observation> {
  if ("expression" in condition) return expressionProbe(runtime, condition.expression);
  if ("is" in condition) return stateProbe(runtime, condition);
  return memberProbe(runtime, condition as MemberCondition, path === "condition");
}

function observed(reading: Reading, runtime: Runtime): Observation & { reading: Reading } {
  const value = show(reading, runtime, LIMITS.waitValueLength);
  return { value, identity: reading.value, note: reading.note, reading };
}

function memberProbe(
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

function expressionProbe(runtime: Runtime, code: string): Probe<Observation> {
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
    text: clip(code.replace(/\s+/g, " "), 120),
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

const FAILED_CHECKS = { visible: "hidden", on_screen: "off screen", hittable: "not hittable" };

/** The value is `visible` or `clickable` if any match is so, and otherwise what the first lacks. */
function stateProbe(
  runtime: Runtime,
  { target, is, min_alpha }: StateCondition,
): Probe<Observation> {
  const [judge, good] = is === "clickable" ? [judgeClickable, is] : [judgeVisible, "visible"];
  const resolver = new TargetResolver(runtime.scene, target);
  const seen = (value: string, detail?: () => string): Observation => ({
    value,
    identity: value,
    detail,
  });
  return {
    text: `${quote(target)} is ${is}`,
    observe: () => {
      let first: Observation | undefined;
      for (const object of resolver.all()) {
        const judgement = judge(runtime, object, min_alpha);
        if (judgement.ok) return seen(good);
        first ??= seen(FAILED_CHECKS[judgement.check], () => judgement.reason);
      }
      return first ?? seen("missing", () => resolver.noMatch().message);
    },
    judge: ({ value }) => (value === good) !== (is === "hidden"),
  };
}
