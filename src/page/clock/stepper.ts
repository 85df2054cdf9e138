import type { Clock } from "./clock.ts";
import { Tasks } from "./tasks.ts";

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
  readonly #clock: Clock;
  readonly #tasks = new Tasks();
  readonly #runs = new Set<Run>();
  /** Runs that ended on the current frame. They are told once its promise callbacks have run. */
  #ended: Run[] = [];
  #looping = false;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  get active(): boolean {
    return this.#runs.size > 0;
  }

  /** Steps at least one frame, up to the one at whose end `until` holds. */
  run(until: () => boolean): Promise<void> {
    return new Promise((done) => {
      this.#runs.add({ until, done });
      if (!this.#looping) void this.#loop();
    });
  }

  /** Called as a frame closes. */
  endRuns(all: boolean): void {
    for (const run of this.#runs) {
      if (!run.until() && !all) continue;
      this.#runs.delete(run);
      this.#ended.push(run);
    }
  }

  async #loop(): Promise<void> {
    this.#looping = true;
    while (this.active) {
      while (this.#clock.held) await this.#clock.held;
      await this.#step();
      for (const run of this.#ended.splice(0)) run.done();
    }
    this.#looping = false;
  }

  async #step(): Promise<void> {
    const { frames, time, timers, animations } = this.#clock;
    await this.#tasks.run(1, () => frames.approaching.emit());
    const deltaMs = this.fixedDeltaTime * 1000 * time.scale;
    const now = time.now() + deltaMs;
    while (timers.isDueBy(now)) await this.#tasks.run(1, () => timers.fireNext(now));
    timers.leave();
    await this.#tasks.run(1, () => animations.advance(deltaMs));
    const turns = frames.turnsNeeded;
    await this.#tasks.run(turns, (turn) => {
      if (turn === 0) {
        this.steppedMs += this.fixedDeltaTime * 1000;
        time.advanceTo(now);
        frames.begin(frames.stamp + deltaMs, turns);
      }
      frames.next();
    });
  }
}
