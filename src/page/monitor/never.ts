import { CommandError, messageOf } from "../../protocol/command-error.ts";
import type { WireCondition } from "../../protocol/commands/condition.ts";
import type { Fault, MonitorReport } from "../../protocol/commands/monitor.ts";
import type { WaitParameters } from "../../protocol/commands/wait.ts";
import { quote } from "../../util/text.ts";
import { compileWait } from "../waits/compile.ts";
import type { Condition, Evaluation } from "../waits/condition.ts";

export type NeverScope = Parameters<typeof compileWait>[0];

/** A condition that must not hold. What it reads may be missing, since most of a game comes later. */
export class Never {
  readonly #condition: Condition;
  readonly #index: number;
  #latest: Evaluation | undefined;
  #wasRead = false;
  #hasHeld = false;

  /** Refuses one that cannot be compiled, or that throws when it is read. */
  constructor(scope: NeverScope, condition: WireCondition, index: number) {
    this.#index = index;
    try {
      this.#condition = compileWait(scope, { condition } as WaitParameters).condition;
      const { problem } = this.#condition.evaluate(undefined, { frame: 0, isFrame: false });
      if (problem && problem.kind !== "missing") throw new Error(problem.describe());
    } catch (thrown) {
      throw new CommandError("invalid_parameters", `never[${index}]: ${messageOf(thrown)}`);
    }
  }

  /** Why it could not be read, if it never could. */
  get unread(): string | undefined {
    return this.#wasRead ? undefined : this.#latest?.problem?.describe();
  }

  /** Gives a fault the first time that it holds. */
  check(frame: number, isFrame: boolean): Omit<Fault, "frame"> | undefined {
    if (this.#hasHeld) return undefined;
    this.#latest = this.#condition.evaluate(this.#latest, { frame, isFrame });
    const { holds, value } = this.#latest;
    this.#wasRead ||= holds !== undefined;
    if (!holds) return undefined;
    this.#hasHeld = true;
    const seen = value === true ? "" : ` The value was ${quote(value)}.`;
    const message = `This must never hold, and did: ${this.#condition.text}.${seen}`;
    return { kind: "never", message, condition: this.#index };
  }

  /** A new value of what it reads may be a step towards breaking it. */
  features(): MonitorReport["features"] {
    const values = [this.#latest?.value].flat();
    return values.map((value, part) => [`never ${this.#index}.${part}`, `${quote(value)}`]);
  }
}
