import type { CommandContext } from "../../protocol/command.ts";
import type { Clock } from "./clock.ts";
import { Tasks } from "./tasks.ts";

/** The command on whose behalf frames run. */
export type Driver = Pick<CommandContext, "signal" | "warn">;

interface Run {
  until(): boolean;
  done(): void;
}

/** Runs frames of a fixed length as fast as it can, for as long as someone asks for them. */
export class Stepper {
  /** Seconds of game time in a stepped frame, before the time scale. */
  fixedDeltaTime = 1 / 60;
  /** The milliseconds stepped so far, before the time scale. */
  steppedMs = 0;
  /** Each gives a promise while the next task must wait for something, and else nothing. */
  readonly barriers: (() => Promise<unknown> | undefined)[] = [];
  /** True while the game's code, and the promise callbacks that follow it, run for a step. */
  inGame = false;
  /** Set when the game has queued a task of its own, which must run before the next turn. */
  taskQueued = false;
  readonly #clock: Clock;
  readonly #tasks = new Tasks();
  readonly #runs = new Set<Run>();
  /** Runs that ended on the current frame. They are told once all that it began has landed. */
  #ended: Run[] = [];
  #looping = false;
  /** From a frame's input to its end. */
  #midStep = false;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  get active(): boolean {
    return this.#runs.size > 0;
  }

  /** True in a task that runs steps, or that ran the last of them. */
  get inTask(): boolean {
    return this.#tasks.running;
  }

  /**
   * Steps at least one frame, up to the one at whose end `until` holds. An abort ends it sooner, but
   * never inside a step.
   */
  run(until: () => boolean, signal?: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const abort = (): void => {
        if (this.#midStep) return;
        this.#runs.delete(run);
        run.done();
      };
      const run: Run = {
        until: () => until() || signal?.aborted === true,
        done: () => {
          signal?.removeEventListener("abort", abort);
          resolve();
        },
      };
      signal?.addEventListener("abort", abort);
      this.#runs.add(run);
      if (!this.#looping) void this.#loop();
    });
  }

  /** Called as a frame closes. */
  endRuns(all: boolean): void {
    this.#midStep = false;
    for (const run of this.#runs) {
      if (!run.until() && !all) continue;
      this.#runs.delete(run);
      this.#ended.push(run);
    }
  }

  /** Resolves when no barrier stands. */
  async quiet(): Promise<void> {
    for (let barrier = this.#barrier(); barrier; barrier = this.#barrier()) await barrier;
  }

  #barrier(): Promise<unknown> | undefined {
    for (const barrier of this.barriers) {
      const waiting = barrier();
      if (waiting) return waiting;
    }
    return undefined;
  }

  async #loop(): Promise<void> {
    this.#looping = true;
    // The command that asked for frames may have more to do before the first of them.
    await this.#task(0, () => {});
    while (this.active) {
      if (this.#clock.held) await this.#clock.held.then(() => this.quiet());
      else await this.#step();
      for (const run of this.#ended.splice(0)) run.done();
    }
    this.#looping = false;
  }

  async #task(turns: number, turn: (index: number) => void): Promise<void> {
    const share = this.#clock.name === "stepped" && !this.taskQueued;
    this.taskQueued = false;
    const take = (index: number): void => {
      this.inGame = true;
      turn(index);
    };
    await this.#tasks.run(turns, take, share);
    this.inGame = false;
    for (let barrier = this.#barrier(); barrier; barrier = this.#barrier()) await barrier;
  }

  async #step(): Promise<void> {
    const { frames, time, timers, animations } = this.#clock;
    this.#midStep = true;
    if (frames.approaching.heard) await this.#task(1, () => frames.approaching.emit());
    const deltaMs = this.fixedDeltaTime * 1000 * time.scale;
    const now = rounded(time.now() + deltaMs);
    while (timers.isDueBy(now)) await this.#task(1, () => timers.fireNext(now));
    timers.leave();
    time.advanceTo(now);
    if (animations.any) await this.#task(1, () => animations.advance(deltaMs));
    const turns = frames.turnsNeeded;
    await this.#task(turns, (turn) => {
      if (turn === 0) {
        this.steppedMs = rounded(this.steppedMs + this.fixedDeltaTime * 1000);
        frames.begin(rounded(frames.stamp + deltaMs), turns);
      }
      frames.next();
    });
  }
}

/** Sixty frames must make a second, or a timer of 1,000 ms would fire a frame late. */
function rounded(ms: number): number {
  return Math.abs(ms - Math.round(ms)) < 1e-6 ? Math.round(ms) : ms;
}
