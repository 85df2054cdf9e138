/**
 * Plays the part of a run that lies ahead, after a replay has begun or a seek has gone back.
 *
 * It runs no frames of its own unless it is sent to one. Whatever runs them, the script's entries are
 * delivered, and are recorded again like any others. New input or an edit drops the script.
 */
import { describePosition } from "../../common/sentences.ts";
import type { CommandContext } from "../../protocol/command.ts";
import { CommandError, messageOf } from "../../protocol/command-error.ts";
import { type Checkpoint, type Load, type Position, startOf } from "../../protocol/recording.ts";
import type { RunStatus } from "../../protocol/status.ts";
import type { Signal } from "../../util/signal.ts";
import type { Carried } from "./carried.ts";
import type { Departure } from "./departure.ts";
import type { Recorder } from "./recorder.ts";
import type { RunState } from "./run-state.ts";
import { type ScriptHost, ScriptPlayer } from "./script-player.ts";

export interface ReplayerParts extends Omit<ScriptHost, "failed"> {
  run: RunState;
  recorder: Recorder;
  departure: Departure;
  gate: { readonly open: boolean };
  play: { changed: Signal };
  /** What the next page load gets, less what is about the script. */
  carry(): Carried;
}

type Caller = Pick<CommandContext, "signal" | "warn" | "progress">;

export class Replayer {
  /** Whether a checkpoint that differs is a failure. */
  check: boolean;
  /** The frame that this page was loaded to go to, until it is there. */
  target: Position | undefined;
  readonly #parts: ReplayerParts;
  readonly #load: number;
  #player: ScriptPlayer | undefined;
  #failure: CommandError | undefined;
  #lastMatch = 0;
  #evaluatedOn: number | undefined;
  /** Where the game wanted to go. The page stays until the frame on which it went the first time. */
  #wanted: string | undefined;

  constructor(parts: ReplayerParts, check: boolean) {
    const { recording, script } = parts.recorder.run;
    this.check = check;
    this.#parts = parts;
    this.#load = recording.loads.length - 1;
    const load = script?.loads[this.#load];
    const failed = (thrown: unknown): void => this.#diverge(messageOf(thrown), 1);
    this.#player = load && new ScriptPlayer({ ...parts, failed }, load);
    parts.run.set({ load: this.#load, end: load?.end });
  }

  get isDelivering(): boolean {
    return this.#player?.delivering === true;
  }

  get isDue(): boolean {
    return this.#player?.isDue === true;
  }

  get #next(): Load | undefined {
    return this.#parts.recorder.run.script?.loads[this.#load + 1];
  }

  beforeFrame(): Promise<unknown> | undefined {
    const player = this.#player;
    if (!player) return undefined;
    if (this.#parts.clock.frames.count < player.end) return player.deliverDue();
    if (!this.#next?.byGame) return Promise.resolve(player.deliverDue()).then(() => this.#drop());
    // This frame never ran.
    return Promise.resolve(player.deliverDue()).then(() => new Promise(() => this.#goOn()));
  }

  frameEnded(checkpoint: Checkpoint | undefined): void {
    const { clock, recorder } = this.#parts;
    const frame = clock.frames.count;
    for (const mark of this.#player?.marks.get(frame) ?? []) recorder.add({ frame, mark });
    const recorded = checkpoint && this.#player?.checkpoints.get(frame);
    if (!recorded) return;
    if (recorded.random !== checkpoint.random)
      this.#diverge(`Math.random was called ${checkpoint.random} times, not ${recorded.random}.`);
    else if (recorded.scene !== checkpoint.scene) this.#diverge("The scene is not as it was.");
    else this.#lastMatch = frame;
  }

  navigating(event: NavigateEvent): void {
    if (!this.#player || this.#parts.departure.isPlanned || !event.cancelable) return;
    event.preventDefault();
    this.#wanted = event.destination.url;
    // A game that leaves as it starts may never be ready, nor run the frames that it did meanwhile.
    if (!this.#parts.gate.open && this.#next) setTimeout(() => this.#goOn(this.target));
  }

  /** Something new has reached the game, so the rest of the script no longer applies. */
  branch(): void {
    if (!this.#player) return;
    const wanted = this.#wanted;
    this.#drop();
    if (wanted && new URL(wanted).origin === location.origin) location.assign(wanted);
  }

  /** Most code only looks, so the script is kept, and takes it in. If it did more, a checkpoint tells. */
  evaluated(parameters: unknown): void {
    if (!this.#player) return;
    this.#evaluatedOn = this.#parts.clock.frames.count;
    this.#parts.recorder.update({ type: "evaluated", frame: this.#evaluatedOn + 1, parameters });
  }

  /** Plays forward. False if the frame is in a later load, for which the page is now leaving. */
  async playTo(to: Position, caller: Caller): Promise<boolean> {
    const { clock, play, run } = this.#parts;
    const last = to.load > this.#load ? (this.#player?.end ?? 0) : to.frame;
    const stop = (): void => {
      if (clock.onDemand || clock.paused) return;
      clock.pause();
      play.changed.emit();
    };
    const isOver = (): boolean => {
      caller.progress({ title: "Seeking", current: clock.frames.count, total: last });
      // A replayed editor_play has resumed the clock.
      const over = clock.frames.count >= last || this.#failure !== undefined;
      if (over) stop();
      return over;
    };
    // One from before the game was ready is still to be told.
    if (!this.target) this.#failure = undefined;
    run.set({ seeking: true, failure: undefined });
    if (!isOver()) {
      stop();
      await clock.step(isOver, caller);
    }
    const arrived = clock.frames.count >= last && !this.#failure;
    const isEnd = arrived && this.#player !== undefined && last >= this.#player.end;
    if (isEnd && (to.load > this.#load || !this.#next)) await this.#player?.deliverDue();
    if (isEnd && to.load > this.#load && !this.#failure) {
      this.#goOn(to);
      return false;
    }
    if (isEnd && !this.#next) this.#drop();
    this.target = undefined;
    run.set({ seeking: undefined, failure: this.#failure && failureData(this.#failure) });
    if (this.#failure) throw this.#failure;
    return true;
  }

  #goOn(to?: Position): void {
    const { recorder, departure, carry } = this.#parts;
    const { script } = recorder.run;
    if (!script) return;
    const start = startOf(script, this.#load + 1);
    departure.leave(start, () => {
      const { replay, ...carried } = carry();
      // Whoever reloads a page may have written to its storage too, as tests do to set up a save.
      for (const area of this.#next?.byGame ? [] : (["local", "session"] as const)) {
        const own = this.check ? {} : replay?.sandbox[area];
        if (replay) replay.sandbox[area] = { ...start.storage[area], ...own };
      }
      const next = replay && { ...replay, date: start.date, to, check: this.check };
      return { ...carried, script, byGame: this.#next?.byGame, replay: next };
    });
  }

  #drop(): void {
    this.#player = this.#wanted = undefined;
    this.#parts.recorder.update({ type: "branched" });
    this.#parts.run.set({ end: undefined });
  }

  #diverge(difference: string, ahead = 0): void {
    if (!this.check || this.#failure) return;
    const [load, frame] = [this.#load, this.#parts.clock.frames.count + ahead];
    const where = describePosition({ frame, load });
    const since = this.#lastMatch > 0 ? ` It still agreed on frame ${this.#lastMatch}.` : "";
    const causes = [
      ...(this.#evaluatedOn === undefined ? [] : [`An eval ran after frame ${this.#evaluatedOn}.`]),
      ...(this.#parts.run.status?.warnings ?? []),
      ...this.#parts.clock.uncontrolled().map(({ detail }) => `Uncontrolled: ${detail}.`),
    ];
    const message = `The replay has left its recording by ${where}. ${difference}${since} The game or what it loads may have changed. To play on regardless, give check: false.`;
    const details = { frame, load, agreedOnFrame: this.#lastMatch };
    this.#failure = new CommandError("diverged", [message, ...causes].join(" "), details);
    this.#parts.run.set({ failure: failureData(this.#failure) });
  }
}

function failureData({ errorCode, message: error, details }: CommandError): RunStatus["failure"] {
  return { errorCode, error, details };
}
