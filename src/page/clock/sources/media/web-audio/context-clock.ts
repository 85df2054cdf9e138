import type { Timers } from "../../../timers.ts";
import { TOLERANCE_S } from "../seconds.ts";

interface Alarm {
  time: number;
  run(): void;
  timer?: number;
}

/** Runs work at moments of an audio context's time, which stands still unless the context is running. */
export class ContextClock {
  readonly #context: AudioContext;
  readonly #timers: Timers;
  readonly #alarms = new Set<Alarm>();

  /** It reads the context as the game does, so it works on every clock. */
  constructor(context: AudioContext, timers: Timers) {
    this.#context = context;
    this.#timers = timers;
  }

  now(): number {
    return this.#context.currentTime;
  }

  hasReached(time: number): boolean {
    return this.#context.state === "running" && time <= this.now() + 2 * TOLERANCE_S;
  }

  /** Returns the function that cancels it. */
  at(time: number, run: () => void): () => void {
    const alarm: Alarm = { time, run };
    this.#alarms.add(alarm);
    this.#arm(alarm);
    return () => {
      this.#alarms.delete(alarm);
      this.#timers.clear(alarm.timer ?? 0);
    };
  }

  stateChanged(): void {
    for (const alarm of this.#alarms) this.#arm(alarm);
    if (this.#context.state === "closed") this.#alarms.clear();
  }

  #arm(alarm: Alarm): void {
    this.#timers.clear(alarm.timer ?? 0);
    if (this.#context.state !== "running") return;
    const fire = (): void => {
      // In real time the sound card's clock drifts from the page's.
      if (!this.hasReached(alarm.time)) this.#arm(alarm);
      else if (this.#alarms.delete(alarm)) alarm.run();
    };
    alarm.timer = this.#timers.set(fire, (alarm.time - this.now() - TOLERANCE_S) * 1000);
  }
}
