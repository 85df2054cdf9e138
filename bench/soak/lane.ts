import type { Envelope } from "sameframe/client";
import type { Fault } from "./faults.ts";
import type { Door, Request, Rig } from "./rig.ts";
import type { Tally } from "./tally.ts";

/** One caller, which does one thing after another through its door. */
export class Lane {
  /** The faults that were under way at any time during what it is doing now. */
  readonly faults = new Set<Fault>();
  lastMark = 0;
  /** What the game may hold as this lane's latest mark. */
  possibleMarks = new Set<number>();

  constructor(
    readonly id: number,
    readonly door: Door,
    readonly rig: Rig,
    readonly tally: Tally,
    readonly random: () => number,
  ) {}

  below(bound: number) {
    return Math.floor(this.random() * bound);
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)];
  }

  /** A failure must be `expected`, or one that a fault excuses. */
  async send(requests: Request[], expected: string[] = [], cancelAfterMs?: number) {
    this.tally.sent += requests.length;
    const answers: Envelope[] = await this.rig.send(this.door, requests, cancelAfterMs);
    for (const [index, answer] of answers.entries()) {
      this.tally.count("answers", answer.success ? "success" : answer.errorCode);
      if (answer.success || expected.includes(answer.errorCode)) continue;
      this.check(this.excuses(answer.errorCode), "An unexpected failure", [
        requests[index],
        answer,
      ]);
    }
    return answers;
  }

  excuses(code: string) {
    return [...this.faults].some(({ excuses }) => excuses.includes(code));
  }

  check(holds: boolean, problem: string, evidence: unknown) {
    if (holds) return;
    const during = [...this.faults].map(({ name }) => name).join(", ") || "no fault";
    const shown = JSON.stringify(evidence, (key, value) => (key === "base64" ? undefined : value));
    this.tally.complain(`${problem} (${this.door}, ${during}): ${shown}`);
  }
}
