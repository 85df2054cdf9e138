import { realNow } from "../platform/natives.ts";

/** The game's `performance.now`, in milliseconds. It flows with real time or stands still. */
export class GameTime {
  #scale = 1;
  /** The latest time that the game has been told. */
  #seen = 0;
  /** While time flows: one moment, in game time and in real time. */
  #anchor: { game: number; real: number } | undefined;

  /** A flowing start agrees with the page's own clock. A still one starts at 0. */
  constructor(flowing: boolean) {
    if (flowing) this.#anchor = { game: 0, real: 0 };
  }

  get scale(): number {
    return this.#scale;
  }

  set scale(scale: number) {
    if (this.#anchor) this.#anchor = { game: this.now(), real: realNow() };
    this.#scale = scale;
  }

  now(): number {
    if (this.#anchor) this.advanceTo(this.at(realNow()));
    return this.#seen;
  }

  /** The game time of a moment in real time. */
  at(real: number): number {
    const anchor = this.#anchor;
    return anchor ? anchor.game + (real - anchor.real) * this.#scale : this.#seen;
  }

  advanceTo(time: number): void {
    this.#seen = Math.max(this.#seen, time);
  }

  /** Stops at the last time that the game saw, so that a step after it has an ordinary delta. */
  freeze(): void {
    this.#anchor = undefined;
  }

  flow(): void {
    this.#anchor ??= { game: this.#seen, real: realNow() };
  }
}
