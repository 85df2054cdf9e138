import { describeUncontrolled } from "../../common/sentences.ts";
import { messageOf } from "../../protocol/command-error.ts";
import type { WaitParameters, WaitResult, WaitState } from "../../protocol/commands/wait.ts";
import { clip } from "../../util/text.ts";
import type { CaptureJob } from "../capture/capture-job.ts";
import type { Clock } from "../clock/clock.ts";
import type { Identifier } from "../values/plain-json.ts";
import { Budget } from "./budget.ts";
import { fitResult } from "./result-size.ts";
import { type CompiledWait, type Sample, Sampler, type WaitFailure } from "./sampler.ts";

const ERROR_LENGTH = 500;
const EXPLANATION_LENGTH = 450;
/** Shared by the other possible causes of a timeout, so that a long one hides none. */
const CAUSES_LENGTH = 750;
const NOTE_LENGTH = 1400;

/** What every wait of a page uses. */
export interface WaitHost {
  clock: Clock;
  scene: Identifier;
  play: { pause(): void };
  gameErrors: { latest(): string | undefined };
}

/**
 * One wait, from when it is armed to its result. It ends on one frame, where its result is frozen.
 * One that was met stays pending until its capture is saved.
 */
export class Wait {
  readonly id: string;
  /** Only then does its result carry its id. */
  readonly isAsync: boolean;
  readonly budget: Budget;
  readonly sampler: Sampler;
  readonly captureJob: CaptureJob | undefined;
  /** Resolves when it is no longer pending. */
  readonly finished: Promise<void>;
  pending = true;
  readonly #host: WaitHost;
  readonly #pauses: boolean;
  #resolveFinished: () => void = () => {};
  /** Taken after this frame's render, and committed when the frame ends. */
  #renderSample: Sample | undefined;
  #frozenResult: WaitResult | undefined;

  constructor(
    host: WaitHost,
    id: string,
    parameters: WaitParameters,
    compiled: CompiledWait,
    captureJob: CaptureJob | undefined,
  ) {
    this.id = id;
    this.isAsync = parameters.async;
    this.budget = new Budget(host.clock, parameters);
    this.sampler = new Sampler(compiled, parameters, host.scene);
    this.captureJob = captureJob;
    this.#host = host;
    this.#pauses = parameters.on_met?.pause === true;
    this.finished = new Promise((resolve) => {
      this.#resolveFinished = resolve;
    });
  }

  /** A filmstrip needs frames after its wait has ended. */
  get needsFrames(): boolean {
    return !this.#frozenResult || this.captureJob?.needsFrames === true;
  }

  /** `firstNote` goes before the wait's own note. */
  result(firstNote?: string): WaitResult {
    const result = { ...(this.#frozenResult ?? this.#resultAs("pending")) };
    if (this.pending) Object.assign(result, { state: "pending", met: false });
    if (firstNote) result.note = [firstNote, result.note].join(" ").trim();
    return fitResult(result, this.#host.scene);
  }

  /** If the stage is rendered twice in a frame, the later sample replaces the earlier. */
  afterRender(): void {
    this.#renderSample = this.#sampleIfDue(true);
  }

  /** `error` describes what a frame callback threw on this frame. */
  atFrameEnd(error: string | undefined): void {
    const sample = this.#renderSample;
    this.#renderSample = undefined;
    if (error && !sample?.condition.holds) this.end("failed", { error });
    else this.#commit(sample ?? this.#sampleIfDue(true));
    if (this.pending) this.captureJob?.atFrameEnd();
  }

  betweenFrames(): void {
    if (!this.#frozenResult) this.#commit(this.#sampleIfDue(false));
    else if (this.budget.isSpent() && !this.#host.clock.framesComing)
      this.captureJob?.stopRecording();
  }

  /** A wait that was met stays met; only a filmstrip that it is still taking is cut short. */
  end(state: Exclude<WaitState, "pending" | "met">, { error, errorCode }: WaitFailure): void {
    this.captureJob?.stopRecording();
    if (this.#frozenResult) return;
    const failure = { error: error && clip(error, ERROR_LENGTH), errorCode };
    this.#frozenResult = { ...this.#resultAs(state), ...failure };
    this.#finish();
  }

  #sampleIfDue(isFrame: boolean): Sample | undefined {
    if (this.#frozenResult) return undefined;
    const isLast = this.budget.isSpent();
    if (!isLast && !this.budget.isSampleDue()) return undefined;
    return this.sampler.take({ frame: this.#host.clock.frames.count, isFrame }, isLast);
  }

  #commit(sample: Sample | undefined): void {
    if (!sample || this.#frozenResult) return;
    const { condition, failure, isFrame, isLast } = sample;
    // A change made between frames is not drawn yet, so a capture leaves it to the coming frame.
    if (condition.holds && !failure && !isFrame && this.captureJob && this.#host.clock.framesComing)
      return;
    this.budget.noteSample();
    this.sampler.commit(sample, Math.round(this.budget.elapsedMs));
    if (failure) this.end("failed", failure);
    else if (condition.holds) void this.#meet(!isFrame);
    else if (isLast) this.end("timedOut", { error: condition.problem?.describe() });
  }

  /** The pause happens and the pixels are taken before the first `await`, so on the frame itself. */
  async #meet(betweenFrames: boolean): Promise<void> {
    const result = { ...this.#resultAs("met"), ...(betweenFrames && { betweenFrames }) };
    this.#frozenResult = result;
    if (this.#pauses) this.#host.play.pause();
    try {
      if (this.captureJob) result.capture = await this.captureJob.trigger();
    } catch (thrown) {
      result.onMetError = clip(messageOf(thrown), ERROR_LENGTH);
    }
    this.#finish();
  }

  #finish(): void {
    this.pending = false;
    this.#resolveFinished();
  }

  #resultAs(state: WaitState): WaitResult {
    const summary = this.sampler.summary();
    const notes = [summary.note, ...(state === "timedOut" ? this.#explainTimeout() : [])];
    return {
      state,
      met: state === "met",
      timedOut: state === "timedOut",
      ...summary,
      elapsedMs: Math.round(this.budget.elapsedMs),
      frame: this.#host.clock.frames.count,
      note: clip(notes.filter(Boolean).join(" "), NOTE_LENGTH) || undefined,
      waitId: this.isAsync ? this.id : undefined,
    };
  }

  #explainTimeout(): string[] {
    const { clock, gameErrors } = this.#host;
    const uncontrolled = clock.uncontrolled();
    const causes = [
      uncontrolled.length > 0 ? describeUncontrolled(uncontrolled) : "",
      gameErrors.latest() ?? "",
      clock.warnings().join(" "),
    ].filter(Boolean);
    return [
      clip(this.sampler.explain(), EXPLANATION_LENGTH),
      this.budget.explain(),
      ...causes.map((cause) => clip(cause, CAUSES_LENGTH / causes.length)),
    ];
  }
}
