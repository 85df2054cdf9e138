import type { WaitParameters, WaitResult, WaitSample } from "../../protocol/commands/wait.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { clip } from "../../util/text.ts";
import { type Identifier, toPlainJson } from "../values/plain-json.ts";
import { type Condition, type Evaluation, type Moment, worstProblem } from "./condition.ts";

const NAME_LENGTH = 200;
const PROBLEM_LENGTH = 450;

export type Report = Pick<WaitResult, "report" | "reportErrors">;
export type WaitFailure = Pick<WaitResult, "error" | "errorCode">;

/** All that one wait reads of the game. */
export interface CompiledWait {
  condition: Condition;
  failIf: Condition | undefined;
  readReport(): Report | undefined;
  /** Why a target that was not found may be on the screen all the same. */
  whyBlind(): string | undefined;
}

/** The game at one moment, as one wait sees it. */
export interface Sample extends Moment {
  /** The wait's budget is spent, so this sample ends it one way or another. */
  isLast: boolean;
  condition: Evaluation;
  failIf: Evaluation | undefined;
  /** Why this sample fails the wait. */
  failure: WaitFailure | undefined;
  /** Read only if the sample ends the wait. */
  report: Report | undefined;
}

/** Takes one wait's samples, and keeps what its result says of them. */
export class Sampler {
  readonly #compiled: CompiledWait;
  readonly #parameters: WaitParameters;
  readonly #identifier: Identifier;
  readonly #history: WaitSample[] = [];
  #latest: Sample | undefined;
  #initialValue: unknown;
  #framesObserved = 0;

  constructor(compiled: CompiledWait, parameters: WaitParameters, identifier: Identifier) {
    this.#compiled = compiled;
    this.#parameters = parameters;
    this.#identifier = identifier;
  }

  /** The condition in words. */
  get text(): string {
    return clip(this.#compiled.condition.text, NAME_LENGTH);
  }

  /** It changes nothing: a sample counts only once it is committed. */
  take(moment: Moment, isLast: boolean): Sample {
    const condition = this.#compiled.condition.evaluate(this.#latest?.condition, moment);
    const failIf = this.#compiled.failIf?.evaluate(this.#latest?.failIf, moment);
    let failure = this.#failureOf(condition, failIf);
    const endsUnmet = failure ? !failure.errorCode && !failIf?.holds : isLast && !condition.holds;
    const blindness = endsUnmet && this.#compiled.whyBlind();
    if (blindness) failure = { error: blindness, errorCode: "unsupported" };
    const report = isLast || condition.holds || failure ? this.#compiled.readReport() : undefined;
    const { frame, isFrame } = moment;
    return { frame, isFrame, isLast, condition, failIf, failure, report };
  }

  commit(sample: Sample, elapsedMs: number): void {
    const { frame, isFrame } = sample;
    const { value, problem } = sample.condition;
    this.#latest = sample;
    if (isFrame) this.#framesObserved++;
    if (this.#initialValue === undefined) this.#initialValue = value;
    if (!this.#parameters.return_history || value === undefined || problem) return;
    if (!isFrame && JSON.stringify(this.#history.at(-1)?.value) === JSON.stringify(value)) return;
    this.#history.push({ value, elapsedMs, frame });
    if (this.#history.length > LIMITS.historySamples) this.#history.shift();
  }

  /** Which parts of the condition did not hold in the last sample, and what was seen of them. */
  explain(): string {
    return this.#latest ? this.#compiled.condition.explain(this.#latest.condition).join(" ") : "";
  }

  /** The fields of the wait's result that come from its samples. */
  summary(): Partial<WaitResult> {
    const { condition, return_history } = this.#parameters;
    const { value, note, matchCount } = this.#latest?.condition ?? {};
    // Each part's value is bounded, but a compound condition has many.
    const bounded = (values: unknown): unknown =>
      "member" in condition
        ? (values ?? null)
        : toPlainJson(values, this.#identifier, LIMITS.waitValueLength);
    return {
      ...("member" in condition
        ? { member: clip(condition.member, NAME_LENGTH), op: condition.op ?? "equals" }
        : { condition: this.text }),
      value: bounded(value),
      initialValue: bounded(this.#initialValue),
      framesObserved: this.#framesObserved,
      note,
      matchCount,
      ...this.#latest?.report,
      history: return_history ? [...this.#history] : undefined,
    };
  }

  #failureOf(condition: Evaluation, failIf: Evaluation | undefined): WaitFailure | undefined {
    const problem = failIf ? worstProblem([condition, failIf]) : condition.problem;
    if (problem?.kind === "unsupported")
      return { error: problem.describe(), errorCode: "unsupported" };
    if (failIf?.holds) return { error: this.#compiled.failIf?.explain(failIf).join(" ") };
    if (problem?.kind === "error") return { error: problem.describe() };
    if (!problem || this.#parameters.tolerate_missing) return undefined;
    const advice = "If it is yet to come, pass tolerate_missing.";
    return { error: `${clip(problem.describe(), PROBLEM_LENGTH)} ${advice}` };
  }
}
