import { messageOf } from "../../protocol/command-error.ts";
import type { WaitParameters, WaitResult, WaitState } from "../../protocol/commands/wait.ts";
import { clip } from "../../protocol/names.ts";
import type { Progress } from "../../protocol/status.ts";
import type { Shooting } from "../capture/shooting.ts";
import type { Runtime } from "../runtime.ts";
import { fitted } from "./result-size.ts";
import { type Look, Watch } from "./watch.ts";

const ERROR_LENGTH = 500;
const NOTE_LENGTH = 650;
/** Sums of frame lengths land a hair under the round number that they stand for. */
const ROUNDING_MS = 1e-4;

export interface WaitSetup {
  id: string | undefined;
  /** With its times clamped. */
  parameters: WaitParameters & { timeout_s: number };
  /** Takes `on_met.capture`. */
  shooting: Shooting | undefined;
  /** The game's latest uncaught error, as a sentence. */
  lastGameError(): string | undefined;
}

/** One wait, from when it is armed to its result. */
export class Wait {
  readonly id: string | undefined;
  readonly shooting: Shooting | undefined;
  /** Resolves when the result is final, which for a met wait is after its capture is saved. */
  readonly finished: Promise<void>;
  readonly #runtime: Runtime;
  readonly #setup: WaitSetup;
  readonly #watch: Watch;
  readonly #armedAt: number;
  readonly #armedOnFrame: number;
  #finish: () => void = () => {};
  /** The look taken after this frame's render. It counts when the frame ends. */
  #sample: Look | undefined;
  #lookedAtMs = -Infinity;
  #ending: WaitResult | undefined;
  #final = false;

  constructor(runtime: Runtime, setup: WaitSetup) {
    this.id = setup.id;
    this.shooting = setup.shooting;
    this.#runtime = runtime;
    this.#setup = setup;
    this.#watch = new Watch(runtime, setup.parameters);
    this.#armedAt = runtime.clock.budgetNow();
    this.#armedOnFrame = runtime.clock.frames.count;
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
      current: Math.floor(this.#elapsedMs() / 1000),
      total,
    };
  }

  /** If the stage is rendered twice in a frame, the later look replaces the earlier. */
  afterRender(): void {
    if (this.#isDue()) this.#sample = this.#watch.look(true, this.#isExpired());
  }

  /** `error` describes what a frame callback threw on this frame. */
  atFrameEnd(error: string | undefined): void {
    const sample = this.#sample;
    this.#sample = undefined;
    if (error && !sample?.verdict.holds) this.end("failed", error);
    else if (sample && !this.#ending) this.#take(sample);
    else if (this.#isDue()) this.#take(this.#watch.look(true, this.#isExpired()));
    if (!this.#final) this.shooting?.atFrameEnd();
  }

  betweenFrames(): void {
    if (this.#isDue()) this.#take(this.#watch.look(false, this.#isExpired()));
    else if (this.#ending && this.#isExpired() && !this.#runtime.clock.framesComing)
      this.shooting?.cut();
  }

  /** A wait that was met stays met; only a filmstrip that it is still taking is cut short. */
  end(state: Exclude<WaitState, "pending" | "met">, error?: string): void {
    this.shooting?.cut();
    if (this.#ending) return;
    this.#ending = { ...this.#snapshot(state), error: error && clip(error, ERROR_LENGTH) };
    this.#complete();
  }

  #elapsedMs(): number {
    return this.#runtime.clock.budgetNow() - this.#armedAt + ROUNDING_MS;
  }

  #framesRun(): number {
    return this.#runtime.clock.frames.count - this.#armedOnFrame;
  }

  #isExpired(): boolean {
    const { timeout_s, timeout_frames = Infinity } = this.#setup.parameters;
    return this.#framesRun() >= timeout_frames || this.#elapsedMs() >= timeout_s * 1000;
  }

  #isDue(): boolean {
    if (this.#ending) return false;
    const interval = this.#setup.parameters.poll_interval_ms;
    if (!interval || this.#elapsedMs() - this.#lookedAtMs >= interval - ROUNDING_MS) return true;
    return this.#isExpired();
  }

  #take(look: Look): void {
    const { verdict, failure, report, isFrame } = look;
    // Pixels that agree with the value come with the next frame, so that frame decides.
    if (verdict.holds && !failure && !isFrame && this.shooting && this.#runtime.clock.framesComing)
      return;
    this.#lookedAtMs = this.#elapsedMs();
    this.#watch.keep(look, Math.round(this.#lookedAtMs));
    if (failure) this.end("failed", failure);
    else if (verdict.holds) void this.#meet(!isFrame);
    // A look with a report that neither holds nor fails was taken as the last.
    else if (report) this.end("timedOut", verdict.problem?.message);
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
      elapsedMs: Math.round(this.#elapsedMs()),
      frame: this.#runtime.clock.frames.count,
      note: clip(notes.filter(Boolean).join(" "), NOTE_LENGTH) || undefined,
      waitId: this.id,
    };
  }

  #explainTimeout(): (string | undefined)[] {
    const { clock } = this.#runtime;
    const count = this.#framesRun();
    const ran = count === 1 ? "1 frame ran" : `${count || "No"} frames ran`;
    const frames = clock.standstill
      ? `${ran}${count ? ", and now" : ":"} ${clock.standstill}.`
      : `${ran}.`;
    const parts = clip(this.#watch.explain().join(" "), NOTE_LENGTH - 200);
    return [parts, frames, ...clock.warnings(), this.#setup.lastGameError()];
  }
}
