import { Signal } from "../../util/signal.ts";
import type { Frames } from "./frames.ts";
import type { GameTime } from "./game-time.ts";
import type { InstalledSources } from "./installed-sources.ts";
import { Tasks } from "./tasks.ts";
import type { Timers } from "./timers.ts";

interface StepParts {
  frames: Frames;
  time: GameTime;
  timers: Timers;
  sources: InstalledSources;
  /** Whether several steps may share a task, during which the browser does nothing else. */
  sharesTasks: boolean;
}

/**
 * One frame of a fixed length: input, due timers, the sources, then the frame callbacks. After each
 * piece of the game's code it waits for whatever a source waits for.
 */
export class FixedStep {
  /** Seconds of game time in a step, before the time scale. */
  fixedDeltaTime = 1 / 60;
  /** The milliseconds stepped so far, before the time scale. */
  steppedMs = 0;
  /** True from a frame's input to its end. */
  midway = false;
  /** True while the game's code, and the promise callbacks that follow it, run for a step. */
  inGame = false;
  /** Set when the game has queued a task of its own, which must run before the step goes on. */
  taskQueued = false;
  /** A frame has ended, and all that it began has landed. */
  readonly finished = new Signal();
  readonly #parts: StepParts;
  readonly #tasks = new Tasks();
  /** A task has begun that may hold many steps. */
  readonly taskBegan = this.#tasks.began;

  constructor(parts: StepParts) {
    this.#parts = parts;
    parts.frames.closing.on(() => {
      this.midway = false;
    });
  }

  /** True in a task that runs steps, or that ran the last of them. */
  get inTask(): boolean {
    return this.#tasks.running;
  }

  /** Resolves when no source waits for anything. */
  async quiet(): Promise<void> {
    const { sources } = this.#parts;
    for (let wait = sources.waitsFor(); wait; wait = sources.waitsFor()) await wait;
  }

  /** Lets the code that is running now finish, and waits for what it has begun. */
  settle(): Promise<void> {
    return this.task(0, () => {});
  }

  async run(): Promise<void> {
    const { frames, time, timers, sources } = this.#parts;
    this.midway = true;
    for (const source of sources.all) {
      const delivery = source.beforeFrame?.();
      if (delivery) await delivery;
    }
    if (frames.approaching.hasListeners) await this.task(1, () => frames.approaching.emit());
    const deltaMs = this.fixedDeltaTime * 1000 * time.scale;
    const now = rounded(time.now() + deltaMs);
    if (timers.isDueBy(now)) await this.runTimers(now);
    time.advanceTo(now);
    for (const source of sources.all) {
      if (source.isActive?.()) await this.task(1, () => source.advance?.(deltaMs));
    }
    const turns = frames.turnsNeeded;
    await this.task(turns, (turn) => {
      if (turn === 0) {
        this.steppedMs = rounded(this.steppedMs + this.fixedDeltaTime * 1000);
        frames.begin(rounded(frames.stamp + deltaMs), turns);
      }
      frames.next();
    });
    this.finished.emit();
  }

  /** Fires the timers that are due by the time `by`, each in its own turn. */
  async runTimers(by: number): Promise<void> {
    const { timers } = this.#parts;
    while (timers.isDueBy(by)) await this.task(1, () => timers.fireNext(by));
    timers.leave();
  }

  /** Runs some of the game's code in `turns` turns of one task, and waits for what it has begun. */
  async task(turns: number, turn: (index: number) => void): Promise<void> {
    const { sources, sharesTasks } = this.#parts;
    const share = sharesTasks && !this.taskQueued;
    this.taskQueued = false;
    const take = (index: number): void => {
      this.inGame = true;
      turn(index);
    };
    await this.#tasks.run(turns, take, share);
    this.inGame = false;
    // As `quiet`, but with no promise to await when nothing waits.
    for (let wait = sources.waitsFor(); wait; wait = sources.waitsFor()) await wait;
  }
}

/** Sixty frames must make a second, or a timer of 1,000 ms would fire a frame late. */
function rounded(ms: number): number {
  return Math.abs(ms - Math.round(ms)) < 1e-6 ? Math.round(ms) : ms;
}
