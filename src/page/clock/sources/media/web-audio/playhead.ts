/** What decides how a buffer plays, which the game can change at any time. Lengths are in seconds. */
export interface BufferSettings {
  length: number;
  rate: number;
  loop: boolean;
  loopStart: number;
  loopEnd: number;
}

/** Works out when a buffer source runs out, as its rate and its loop change. */
export class Playhead {
  #time: number;
  #position: number;
  /** How much more of the buffer it may play, loops included. */
  #allowed: number;
  #settings: BufferSettings | undefined;

  constructor(startTime: number, offset = 0, duration = Infinity) {
    this.#time = startTime;
    this.#position = offset;
    this.#allowed = duration;
  }

  /** Where it is and how much more it may play, as `start` takes them. Asking changes nothing. */
  restAt(now: number): number[] {
    const copy = new Playhead(this.#time, this.#position, this.#allowed);
    if (this.#settings) copy.#playTo(now, this.#settings);
    return copy.#allowed < Infinity
      ? [copy.#position, Math.max(copy.#allowed, 0)]
      : [copy.#position];
  }

  /** Plays up to `now` with the last settings. Returns the time at which it ends with these. */
  update(now: number, settings: BufferSettings): number {
    this.#playTo(now, this.#settings ?? settings);
    this.#settings = settings;
    const { length, rate, loop } = settings;
    const left = Math.min(this.#allowed, loop ? Infinity : length - this.#position);
    if (left <= 0) return this.#time;
    return rate > 0 ? this.#time + left / rate : Infinity;
  }

  #playTo(now: number, { length, rate, loop, loopStart, loopEnd }: BufferSettings): void {
    if (now <= this.#time) return;
    const played = (now - this.#time) * Math.max(rate, 0);
    this.#time = now;
    this.#allowed -= played;
    this.#position += played;
    const hasRange = loopStart >= 0 && loopEnd > 0 && loopStart < Math.min(loopEnd, length);
    const [start, end] = hasRange ? [loopStart, Math.min(loopEnd, length)] : [0, length];
    if (loop && this.#position >= end)
      this.#position = start + ((this.#position - start) % (end - start));
  }
}
