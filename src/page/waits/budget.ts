import { timeoutSecondsOf, type WaitParameters } from "../../protocol/commands/wait.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { Progress } from "../../protocol/status.ts";
import type { Clock } from "../clock/clock.ts";

/** Sixty steps of 1/60 s add up to slightly less than a second. */
const ROUNDING_MS = 1e-4;
const { waitTimeoutS, pollIntervalMs } = LIMITS;

/**
 * A wait's limits in seconds and in frames, and its polling interval. A wait with a limit in frames
 * alone runs them all, however long that takes. It gives up only if frames stop coming.
 */
export class Budget {
  /** One for each parameter that was clamped. */
  readonly warnings: string[] = [];
  readonly #clock: Clock;
  readonly #seconds: number | undefined;
  readonly #frames: number | undefined;
  readonly #intervalMs: number | undefined;
  readonly #wasShortened: boolean;
  readonly #start: { frame: number; ms: number };
  #latestFrame: { frame: number; ms: number };
  #sampledAtMs = -Infinity;

  constructor(clock: Clock, parameters: WaitParameters) {
    const seconds = timeoutSecondsOf(parameters);
    this.#clock = clock;
    this.#seconds = this.#clamp("timeout_s", seconds, waitTimeoutS);
    this.#frames = parameters.timeout_frames;
    this.#intervalMs = this.#clamp("poll_interval_ms", parameters.poll_interval_ms, pollIntervalMs);
    this.#wasShortened = (seconds ?? 0) > waitTimeoutS.max;
    this.#start = { frame: clock.frames.count, ms: clock.budgetNow() };
    this.#latestFrame = { frame: 0, ms: 0 };
  }

  get elapsedMs(): number {
    return this.#clock.budgetNow() - this.#start.ms + ROUNDING_MS;
  }

  isSpent(): boolean {
    const [frame, ms] = [this.#framesRun, this.elapsedMs];
    if (frame >= (this.#frames ?? Infinity)) return true;
    if (this.#seconds !== undefined) return ms >= this.#seconds * 1000;
    if (frame > this.#latestFrame.frame) this.#latestFrame = { frame, ms };
    return ms - this.#latestFrame.ms >= waitTimeoutS.max * 1000;
  }

  isSampleDue(): boolean {
    return this.elapsedMs - this.#sampledAtMs >= (this.#intervalMs ?? 0) - ROUNDING_MS;
  }

  noteSample(): void {
    this.#sampledAtMs = this.elapsedMs;
  }

  progress(): Progress {
    return this.#seconds === undefined
      ? { info: "frames", current: this.#framesRun, total: this.#frames }
      : { info: "seconds", current: Math.floor(this.elapsedMs / 1000), total: this.#seconds };
  }

  /** For a timeout: how many frames ran, why no more do, and what ended it sooner than was asked. */
  explain(): string {
    const { standstill } = this.#clock;
    const count = this.#framesRun;
    const ran = count === 1 ? "1 frame ran" : `${count || "No"} frames ran`;
    const frames = standstill ? `${ran}${count ? ", and now" : ":"} ${standstill}.` : `${ran}.`;
    return [frames, this.#whyCutShort()].filter(Boolean).join(" ");
  }

  #whyCutShort(): string | undefined {
    if (this.#framesRun >= (this.#frames ?? Infinity)) return undefined;
    if (this.#wasShortened)
      return `timeout_s is at most ${waitTimeoutS.max}; to wait longer, give timeout_frames alone.`;
    if (this.#frames === undefined) return undefined;
    const cause =
      this.#seconds === undefined
        ? `${waitTimeoutS.max} s without a frame`
        : `timeout_s ${this.#seconds}`;
    return `${cause} ended the wait before timeout_frames ${this.#frames}.`;
  }

  get #framesRun(): number {
    return this.#clock.frames.count - this.#start.frame;
  }

  #clamp(
    name: string,
    value: number | undefined,
    { min, max }: { min: number; max: number },
  ): number | undefined {
    if (value === undefined || (value >= min && value <= max)) return value;
    const clamped = value < min ? min : max;
    this.warnings.push(`${name} ${value} was clamped to ${clamped}; its range is ${min}–${max}.`);
    return clamped;
  }
}
