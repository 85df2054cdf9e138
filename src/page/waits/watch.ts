import type { WaitParameters, WaitResult, WaitSample } from "../../protocol/commands/wait.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { clip } from "../../util/text.ts";
import type { Runtime } from "../runtime.ts";
import { toPlainJson } from "../values/plain-json.ts";
import { type Check, compileCheck, type Verdict } from "./check.ts";
import { leavesOf } from "./probes.ts";
import { compileReport, type Report } from "./report.ts";

const NAME_LENGTH = 200;
const PROBLEM_LENGTH = 450;

/** All that a wait saw at one moment. */
export interface Look {
  isFrame: boolean;
  /** The wait has run out, so this look ends it one way or another. */
  isLast: boolean;
  verdict: Verdict;
  /** The verdict on `fail_if`. */
  guard: Verdict | undefined;
  /** Why this look fails the wait. */
  failure: string | undefined;
  /** Read only if the look ends the wait. */
  report: Report | undefined;
}

/** What a wait looks at, and what it has seen so far. */
export class Watch {
  readonly #runtime: Runtime;
  readonly #parameters: WaitParameters;
  readonly #condition: Check;
  readonly #failIf: Check | undefined;
  readonly #readReport: () => Report;
  readonly #history: WaitSample[] = [];
  #latest: Look | undefined;
  #initialValue: unknown;
  #framesObserved = 0;

  constructor(runtime: Runtime, parameters: WaitParameters) {
    const { condition, fail_if } = parameters;
    this.#runtime = runtime;
    this.#parameters = parameters;
    this.#condition = compileCheck(condition, "condition", leavesOf(runtime));
    this.#failIf = fail_if && compileCheck(fail_if, "fail_if", leavesOf(runtime));
    this.#readReport = compileReport(runtime, parameters);
  }

  /** The condition in words. */
  get text(): string {
    return clip(this.#condition.text, NAME_LENGTH);
  }

  /** It counts for nothing until it is kept. */
  look(isFrame: boolean, isLast: boolean): Look {
    const moment = { frame: this.#runtime.clock.frames.count, isFrame };
    const verdict = this.#condition.look(this.#latest?.verdict, moment);
    const guard = this.#failIf?.look(this.#latest?.guard, moment);
    const failure = guard?.holds
      ? this.#failIf?.explain(guard).join(" ")
      : (this.#failureOf(verdict) ?? this.#failureOf(guard));
    const report = isLast || verdict.holds || failure ? this.#readReport() : undefined;
    return { isFrame, isLast, verdict, guard, failure, report };
  }

  keep(look: Look, elapsedMs: number): void {
    const { value, problem } = look.verdict;
    this.#latest = look;
    if (look.isFrame) this.#framesObserved++;
    if (this.#initialValue === undefined) this.#initialValue = value;
    if (!this.#parameters.return_history || value === undefined || problem) return;
    if (!look.isFrame && JSON.stringify(this.#history.at(-1)?.value) === JSON.stringify(value))
      return;
    this.#history.push({ value, elapsedMs, frame: this.#runtime.clock.frames.count });
    if (this.#history.length > LIMITS.historySamples) this.#history.shift();
  }

  /** Which parts of the condition did not hold at the last look, and what was seen of them. */
  explain(): string[] {
    return this.#latest ? this.#condition.explain(this.#latest.verdict) : [];
  }

  findings(): Partial<WaitResult> {
    const { condition, return_history } = this.#parameters;
    const { verdict, report } = this.#latest ?? {};
    // Each part's value is bounded, but a compound condition has many.
    const bounded = (value: unknown): unknown =>
      "member" in condition
        ? (value ?? null)
        : toPlainJson(value, this.#runtime.scene, LIMITS.waitValueLength);
    return {
      ...("member" in condition
        ? { member: clip(condition.member, NAME_LENGTH), op: condition.op ?? "equals" }
        : { condition: this.text }),
      value: bounded(verdict?.value),
      initialValue: bounded(this.#initialValue),
      framesObserved: this.#framesObserved,
      note: verdict?.note,
      matchCount: verdict?.matchCount,
      ...report,
      history: return_history ? [...this.#history] : undefined,
    };
  }

  #failureOf(verdict: Verdict | undefined): string | undefined {
    const problem = verdict?.problem;
    if (!problem?.mayPass) return problem?.describe();
    if (this.#parameters.tolerate_missing) return undefined;
    return `${clip(problem.describe(), PROBLEM_LENGTH)} If it is yet to come, pass tolerate_missing.`;
  }
}
