import { messageOf } from "../../protocol/command-error.ts";
import type {
  WaitParameters,
  WaitResult,
  WaitSample,
  WaitState,
} from "../../protocol/commands/wait.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { clip } from "../../protocol/names.ts";
import type { Capturer } from "../capture/capturer.ts";
import type { FrameError } from "../clock/frames.ts";
import { traceOf } from "../commands/thrown.ts";
import type { Runtime } from "../runtime.ts";
import { type Check, compileCheck, type Verdict } from "./check.ts";

const TEXT_LENGTH = 600;
/** Sums of frame lengths land a hair under the round number that they stand for. */
const ROUNDING_MS = 1e-4;

/** One wait, from when it is armed to its result. */
export class Wait {
  readonly id: string | undefined;
  /** What the follow-up had to say. */
  readonly warnings: string[] = [];
  /** Resolves when the result is final, which for a met wait is after its capture is saved. */
  readonly finished: Promise<void>;
  readonly #runtime: Runtime;
  readonly #capturer: Capturer;
  readonly #parameters: WaitParameters;
  readonly #check: Check;
  readonly #armedAt: number;
  readonly #armedOnFrame: number;
  readonly #history: WaitSample[] = [];
  #finish: () => void = () => {};
  #verdict: Verdict | undefined;
  /** The look taken after this frame's render. It counts when the frame ends. */
  #sample: Verdict | undefined;
  #lookedAtMs = -Infinity;
  #framesObserved = 0;
  #ending: WaitResult | undefined;
  #final = false;

  constructor(runtime: Runtime, capturer: Capturer, parameters: WaitParameters, id?: string) {
    this.id = id;
    this.#runtime = runtime;
    this.#capturer = capturer;
    this.#parameters = parameters;
    this.#check = compileCheck(runtime, parameters.condition);
    this.#armedAt = runtime.clock.budgetNow();
    this.#armedOnFrame = runtime.clock.frames.count;
    this.finished = new Promise((resolve) => {
      this.#finish = resolve;
    });
  }

  /** True once no more frames are needed. */
  get decided(): boolean {
    return this.#ending !== undefined;
  }

  /** True if the running frame may be the one that ends the wait. */
  get wantsPixels(): boolean {
    return !this.decided && (this.#sample?.holds === true || this.#isExpired());
  }

  result(): WaitResult {
    if (!this.#ending) return this.#snapshot("pending");
    return this.#final ? this.#ending : { ...this.#ending, state: "pending", met: false };
  }

  /** If the stage is rendered twice in a frame, the later look replaces the earlier. */
  afterRender(): void {
    if (!this.decided && this.#isDue()) this.#sample = this.#check(this.#verdict);
  }

  atFrameEnd(error: FrameError | undefined): void {
    if (this.decided) return;
    const sample = this.#sample;
    this.#sample = undefined;
    if (error && !sample?.holds) {
      this.end("failed", this.#describe(error));
    } else if (sample || this.#isDue()) {
      this.#framesObserved++;
      this.#take(sample ?? this.#check(this.#verdict), false);
    }
  }

  betweenFrames(): void {
    if (!this.decided && this.#isDue()) this.#take(this.#check(this.#verdict), true);
  }

  /** Does nothing to a wait that is already decided. */
  end(state: Exclude<WaitState, "pending" | "met">, error?: string): void {
    if (this.decided) return;
    this.#ending = { ...this.#snapshot(state), error: error && clip(error, TEXT_LENGTH) };
    this.#complete();
  }

  #elapsedMs(): number {
    return this.#runtime.clock.budgetNow() - this.#armedAt + ROUNDING_MS;
  }

  #isExpired(): boolean {
    return this.#elapsedMs() >= this.#parameters.timeout_s * 1000;
  }

  #isDue(): boolean {
    const interval = this.#parameters.poll_interval_ms;
    return (
      !interval ||
      this.#elapsedMs() - this.#lookedAtMs >= interval - ROUNDING_MS ||
      this.#isExpired()
    );
  }

  #take(verdict: Verdict, betweenFrames: boolean): void {
    const { problem, holds } = verdict;
    const { on_met, tolerate_missing } = this.#parameters;
    // Pixels that agree with the value come with the next frame, so that frame decides.
    const deferred = betweenFrames && on_met?.capture && this.#runtime.clock.framesComing;
    this.#record(verdict, betweenFrames);
    if (!(holds && deferred)) this.#lookedAtMs = this.#elapsedMs();
    if (problem && !(problem.mayPass && tolerate_missing)) {
      const advice = problem.mayPass ? " If it is yet to come, pass tolerate_missing." : "";
      this.end("failed", `${clip(problem.message, TEXT_LENGTH - advice.length)}${advice}`);
    } else if (holds) {
      if (!deferred) void this.#meet(betweenFrames);
    } else if (this.#isExpired()) {
      this.end("timedOut", problem?.message);
    }
  }

  #record(verdict: Verdict, betweenFrames: boolean): void {
    const before = this.#verdict?.latest;
    const { latest } = verdict;
    this.#verdict = verdict;
    if (!this.#parameters.return_history || !latest || latest === before) return;
    if (betweenFrames && before && Object.is(before.reading.value, latest.reading.value)) return;
    const frame = this.#runtime.clock.frames.count;
    this.#history.push({ value: latest.shown, elapsedMs: Math.round(this.#elapsedMs()), frame });
    if (this.#history.length > LIMITS.historySamples) this.#history.shift();
  }

  /** Everything up to the first `await` happens on the frame itself. */
  async #meet(betweenFrames: boolean): Promise<void> {
    const { capture, pause } = this.#parameters.on_met ?? {};
    const ending = { ...this.#snapshot("met"), ...(betweenFrames && { betweenFrames }) };
    this.#ending = ending;
    if (pause) this.#runtime.play.pause();
    try {
      if (capture) {
        if (betweenFrames) this.#capturer.stills.invalidate();
        ending.capture = await this.#capturer.capture(capture, (text) => this.warnings.push(text));
      }
    } catch (thrown) {
      ending.onMetError = clip(messageOf(thrown), TEXT_LENGTH);
    }
    this.#complete();
  }

  #complete(): void {
    this.#final = true;
    this.#finish();
  }

  #snapshot(state: WaitState): WaitResult {
    const { condition, return_history } = this.#parameters;
    const { first, latest } = this.#verdict ?? {};
    const notes = [latest?.reading.note, ...(state === "timedOut" ? this.#explainTimeout() : [])];
    return {
      state,
      met: state === "met",
      timedOut: state === "timedOut",
      member: clip(condition.member, 200),
      op: condition.op ?? "equals",
      value: latest?.shown ?? null,
      initialValue: first?.shown ?? null,
      elapsedMs: Math.round(this.#elapsedMs()),
      framesObserved: this.#framesObserved,
      frame: this.#runtime.clock.frames.count,
      note: clip(notes.filter(Boolean).join(" "), TEXT_LENGTH) || undefined,
      history: return_history ? [...this.#history] : undefined,
      waitId: this.id,
    };
  }

  #explainTimeout(): (string | undefined)[] {
    const { standstill, frames } = this.#runtime.clock;
    const none = frames.count === this.#armedOnFrame ? "No frames ran" : "Frames stopped";
    return [
      standstill && `${none}: ${standstill}.`,
      frames.lastError && this.#describe(frames.lastError),
    ];
  }

  #describe({ frame, thrown }: FrameError): string {
    return `The game threw on frame ${frame}: ${traceOf(thrown, this.#runtime.scene)}`;
  }
}
