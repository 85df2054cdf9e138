import type { TestInfo } from "@playwright/test";
import { describeUncontrolled } from "../../../common/sentences.ts";
import type { ClockReport, Uncontrolled } from "../../../protocol/status.ts";

const ofTests = new WeakMap<TestInfo, ClockNotes>();

/** What the clock has reported during one test, over all of its page loads. */
export class ClockNotes {
  readonly warnings = new Set<string>();
  readonly #uncontrolled = new Map<string, Uncontrolled>();

  static of(testInfo: TestInfo): ClockNotes {
    const notes = ofTests.get(testInfo) ?? new ClockNotes();
    ofTests.set(testInfo, notes);
    return notes;
  }

  add({ clockWarnings = [], uncontrolled = [] }: ClockReport): void {
    for (const warning of clockWarnings) this.warnings.add(warning);
    for (const use of uncontrolled) {
      const key = `${use.source} ${use.detail}`;
      if (!this.#uncontrolled.has(key)) this.#uncontrolled.set(key, use);
    }
  }

  get uncontrolled(): string | undefined {
    const uses = [...this.#uncontrolled.values()];
    return uses.length > 0 ? describeUncontrolled(uses) : undefined;
  }

  /** What a failure should add to its own message. */
  get sentences(): string[] {
    return [this.uncontrolled ?? [], ...this.warnings].flat();
  }
}
