import { CommandError, messageOf } from "../../protocol/command-error.ts";
import type { WireCondition } from "../../protocol/commands/condition.ts";
import type { WaitParameters } from "../../protocol/commands/wait.ts";
import type { SoundLog } from "../clock/sources/media/sound-log.ts";
import type { MemberScope } from "../values/members.ts";
import { thrownMessage } from "../values/thrown.ts";
import { type Condition, compileCondition } from "./condition.ts";
import { conditionOf, type Predicate } from "./predicate.ts";
import { countPredicate } from "./predicates/count.ts";
import { expressionPredicate } from "./predicates/expression.ts";
import { memberPredicate } from "./predicates/member.ts";
import { soundPredicate } from "./predicates/sound.ts";
import { statePredicate } from "./predicates/state.ts";
import { readReport, reportEntry } from "./report.ts";
import type { CompiledWait } from "./sampler.ts";

type Scope = MemberScope & { gate: { open: boolean }; sounds: SoundLog };

/** Where a leaf is in a wait. */
interface Place {
  isWhole: boolean;
  isNegated: boolean;
  inFailIf: boolean;
}

/** Prepares all that a wait reads of the game. What could never be read is refused here. */
export function compileWait(scope: Scope, parameters: WaitParameters): CompiledWait {
  const predicates: Predicate[] = [];
  const compile = (given: WireCondition, name: "condition" | "fail_if"): Condition =>
    compileCondition(given, name, (leaf, path, isNegated) => {
      const place = { isWhole: path === "condition", isNegated, inFailIf: name === "fail_if" };
      const predicate = withPath(path, () => predicateOf(scope, leaf, place));
      predicates.push(predicate);
      const prefix = place.isWhole ? "" : `${path}: `;
      return conditionOf(predicate, path, (thrown) => prefix + thrownMessage(thrown, scope.scene));
    });
  const condition = compile(parameters.condition, "condition");
  const failIf = parameters.fail_if && compile(parameters.fail_if, "fail_if");
  const entries = parameters.report?.map((member, index) =>
    withPath(`report[${index}]`, () => reportEntry(scope, member, parameters.condition)),
  );
  return {
    condition,
    failIf,
    readReport: () => entries && readReport(scope, entries),
    whyBlind: () => predicates.map((predicate) => predicate.whyBlind?.()).find(Boolean),
  };
}

/** One line for each kind of condition that reads the game. */
function predicateOf(scope: Scope, leaf: WireCondition, place: Place): Predicate {
  const { isWhole, isNegated, inFailIf } = place;
  // `fail_if` lets a wait pass by never holding, so it must be sure of all that it does not find.
  if ("member" in leaf) return memberPredicate(scope, leaf, isWhole, inFailIf);
  if ("is" in leaf)
    return statePredicate(scope, leaf, inFailIf || isNegated !== (leaf.is === "hidden"));
  if ("sound" in leaf) return soundPredicate(scope.sounds, leaf, inFailIf || isNegated);
  if ("count" in leaf) return countPredicate(scope, leaf);
  if ("expression" in leaf) return expressionPredicate(scope, leaf.expression);
  throw new Error("This kind of condition has no predicate.");
}

/** Gives an error from `make` the path of the parameter that caused it. */
function withPath<Made>(path: string, make: () => Made): Made {
  try {
    return make();
  } catch (thrown) {
    const errorCode = thrown instanceof CommandError ? thrown.errorCode : "invalid_parameters";
    throw new CommandError(errorCode, `${path}: ${messageOf(thrown)}`, { path });
  }
}
