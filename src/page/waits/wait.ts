import { messageOf } from "../../protocol/command-error.ts";
import type { WaitResult, WaitState } from "../../protocol/commands/wait.ts";
import type { Progress } from "../../protocol/status.ts";
import { clip } from "../../util/text.ts";
import type { CaptureJob } from "../capture/capture-job.ts";
import type { Runtime } from "../runtime.ts";
import { Budget, type TimedParameters } from "./budget.ts";
import { fitted } from "./result-size.ts";
import { type Look, Watch } from "./watch.ts";

const ERROR_LENGTH = 500;
const NOTE_LENGTH = 650;

export interface WaitSetup {
  id: string | undefined;
  parameters: TimedParameters;
  /** Takes `on_met.capture`. */
  shooting: CaptureJob | undefined;
  /** The game's latest uncaught error, as a sentence. */
  lastGameError(): string | undefined;
}

/** One wait, from when it is armed to its result. */
export class Wait {
  readonly id: string | undefined;
  readonly shooting: CaptureJob | undefined;
  /** Resolves when the result is final, which for a met wait is after its capture is saved. */
  readonly finished: Promise<void>;
  readonly #runtime: Runtime;
  readonly #setup: WaitSetup;
  readonly #watch: Watch;
  readonly #budget: Budget;
  #finish: () => void = () => {};
  /** The look taken after this frame's render. It counts when the frame ends. */
  #sample: Look | undefined;
  #ending: WaitResult | undefined;
  #final = false;

  constructor(runtime: Runtime, setup: WaitSetup) {
    this.id = setup.id;
    this.shooting = setup.shooting;
    this.#runtime = runtime;
    this.#setup = setup;
    this.#watch = new Watch(runtime, setup.parameters);
    this.#budget = new Budget(runtime.clock, setup.parameters);
    this.finished = new Promise((resolve) => {
      this.#finish = resolve;
    });
  }

  get needsFrames(): boolean {
    return !this.#ending || this.shooting?.needsFrames === true;
  }

  get condition(): string {
    return this.#watch.text;
  }

  get pending(): boolean {
    return !this.#final;
  }

  result(): WaitResult {
    const result = this.#ending ?? this.#snapshot("pending");
    return fitted(
      this.#final ? result : { ...result, state: "pending", met: false },
      this.#runtime.scene,
    );
  }

  progress(): Progress {
    const total = this.#setup.parameters.timeout_s;
    return {
      title: "Waiting",
      info: "seconds",
      current: Math.floor(this.#budget.elapsedMs / 1000),
      total,
    };
  }

  /** If the stage is rendered twice in a frame, the later look replaces the earlier. */
  afterRender(): void {
    this.#sample = this.#lookIfDue(true);
  }

  /** `error` describes what a frame callback threw on this frame. */
  atFrameEnd(error: string | undefined): void {
    const sample = this.#sample;
    this.#sample = undefined;
    if (error && !sample?.verdict.holds) this.end("failed", error);
    else this.#take(sample ?? this.#lookIfDue(true));
    if (!this.#final) this.shooting?.atFrameEnd();
  }

  betweenFrames(): void {
    if (!this.#ending) this.#take(this.#lookIfDue(false));
    else if (this.#budget.isSpent && !this.#runtime.clock.framesComing)
      this.shooting?.stopRecording();
  }

  /** A wait that was met stays met; only a filmstrip that it is still taking is cut short. */
  end(state: Exclude<WaitState, "pending" | "met">, error?: string): void {
    this.shooting?.stopRecording();
    if (this.#ending) return;
    this.#ending = { ...this.#snapshot(state), error: error && clip(error, ERROR_LENGTH) };
    this.#complete();
  }

  #lookIfDue(isFrame: boolean): Look | undefined {
    if (this.#ending || !this.#budget.isLookDue) return undefined;
    return this.#watch.look(isFrame, this.#budget.isSpent);
  }

  #take(look: Look | undefined): void {
    if (!look || this.#ending) return;
    const { verdict, failure, isFrame, isLast } = look;
    // Pixels that agree with the value come with the next frame, so that frame decides.
    if (verdict.holds && !failure && !isFrame && this.shooting && this.#runtime.clock.framesComing)
      return;
    this.#budget.noteLook();
    this.#watch.keep(look, Math.round(this.#budget.elapsedMs));
    if (failure) this.end("failed", failure);
    else if (verdict.holds) void this.#meet(!isFrame);
    else if (isLast) this.end("timedOut", verdict.problem?.describe());
  }

  /** Everything up to the first `await` happens on the frame itself. */
  async #meet(betweenFrames: boolean): Promise<void> {
    const ending = { ...this.#snapshot("met"), ...(betweenFrames && { betweenFrames }) };
    this.#ending = ending;
    if (this.#setup.parameters.on_met?.pause) this.#runtime.play.pause();
    try {
      if (this.shooting) ending.capture = await this.shooting.trigger();
    } catch (thrown) {
      ending.onMetError = clip(messageOf(thrown), ERROR_LENGTH);
    }
    this.#complete();
  }

  #complete(): void {
    this.#final = true;
    this.#finish();
  }

  #snapshot(state: WaitState): WaitResult {
    const findings = this.#watch.findings();
    const notes = [findings.note, ...(state === "timedOut" ? this.#explainTimeout() : [])];
    return {
      state,
      met: state === "met",
      timedOut: state === "timedOut",
      ...findings,
      elapsedMs: Math.round(this.#budget.elapsedMs),
      frame: this.#runtime.clock.frames.count,
      note: clip(notes.filter(Boolean).join(" "), NOTE_LENGTH) || undefined,
      waitId: this.id,
    };
  }

  #explainTimeout(): (string | undefined)[] {
    const { clock } = this.#runtime;
    const parts = clip(this.#watch.explain().join(" "), NOTE_LENGTH - 200);
    return [parts, this.#budget.explain(), ...clock.warnings(), this.#setup.lastGameError()];
  }
}
