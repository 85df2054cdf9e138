import { realDate, realNow } from "../platform/natives.ts";

/** The date at which time starts if runs are to repeat. */
const FIXED_START_DATE = Date.UTC(2025, 0, 1, 12);
/** The system's date has jumped when it is this far from where its steady clock says it should be. */
const DATE_JUMP_MS = 250;
/** After this many reads of one still moment, each further read moves time on. */
const [SPIN_READS, SPIN_STEP_MS] = [1_000_000, 1 / 128];

/** The game's `performance.now` and `Date`, in milliseconds. It flows with real time or stands still. */
export class GameTime {
  /** The date at time 0. */
  dateOrigin: number;
  #scale = 1;
  /** The latest time that the game has been told. */
  #seen = 0;
  /** While time flows: one moment, in game time and in real time. */
  #anchor: { game: number; real: number } | undefined;
  #realOrigin = realDate() - realNow();
  #lastRead = 0;
  #reads = 0;

  /** A flowing start agrees with the page's own clock. A still one starts at 0, on a fixed date. */
  constructor(flowing: boolean) {
    if (flowing) this.#anchor = { game: 0, real: 0 };
    this.dateOrigin = flowing ? this.#realOrigin : FIXED_START_DATE;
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

  /** `now` as the game reads it. While time is still, `while (performance.now() < end);` must end too. */
  read(): number {
    if (this.#anchor) return this.now();
    if (this.#seen !== this.#lastRead) this.#reads = 0;
    if (++this.#reads > SPIN_READS) this.#seen += SPIN_STEP_MS;
    this.#lastRead = this.#seen;
    return this.#seen;
  }

  /** When the machine sleeps or its clock is set, the date jumps and `performance.now` does not. */
  date(): number {
    const jump = this.#anchor ? realDate() - realNow() - this.#realOrigin : 0;
    if (Math.abs(jump) > DATE_JUMP_MS) {
      this.#realOrigin += jump;
      this.dateOrigin += jump;
    }
    return Math.floor(this.dateOrigin + this.read());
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
