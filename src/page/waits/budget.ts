import type { WaitParameters } from "../../protocol/commands/wait.ts";
import type { Clock } from "../clock/clock.ts";

/** Sums of frame lengths land a hair under the round number that they stand for. */
const ROUNDING_MS = 1e-4;

/** With its times clamped. */
export type TimedParameters = WaitParameters & { timeout_s: number };

/** A wait's time: how much of it has passed, when the next look is due, and when it runs out. */
export class Budget {
  readonly #clock: Clock;
  readonly #parameters: TimedParameters;
  readonly #startMs: number;
  readonly #startFrame: number;
  #lookedAtMs = -Infinity;

  constructor(clock: Clock, parameters: TimedParameters) {
    this.#clock = clock;
    this.#parameters = parameters;
    this.#startMs = clock.budgetNow();
    this.#startFrame = clock.frames.count;
  }

  get elapsedMs(): number {
    return this.#clock.budgetNow() - this.#startMs + ROUNDING_MS;
  }

  get isSpent(): boolean {
    const { timeout_s, timeout_frames = Infinity } = this.#parameters;
    return this.#framesRun >= timeout_frames || this.elapsedMs >= timeout_s * 1000;
  }

  get isLookDue(): boolean {
    const interval = this.#parameters.poll_interval_ms;
    return !interval || this.elapsedMs - this.#lookedAtMs >= interval - ROUNDING_MS || this.isSpent;
  }

  noteLook(): void {
    this.#lookedAtMs = this.elapsedMs;
  }

  /** A sentence on how many frames ran, and on why no more do. */
  explain(): string {
    const { standstill } = this.#clock;
    const count = this.#framesRun;
    const ran = count === 1 ? "1 frame ran" : `${count || "No"} frames ran`;
    return standstill ? `${ran}${count ? ", and now" : ":"} ${standstill}.` : `${ran}.`;
  }

  get #framesRun(): number {
    return this.#clock.frames.count - this.#startFrame;
  }
}
