import { clamp, roundTo } from "../../../../../util/numbers.ts";
import type { GameTime } from "../../../game-time.ts";
import type { Timers } from "../../../timers.ts";
import { TOLERANCE_S } from "../seconds.ts";

/** How often browsers send `timeupdate`. */
const UPDATE_MS = 250;

interface PlayPromise {
  resolve(outcome?: Promise<void>): void;
  reject(reason: unknown): void;
}

export interface PlaybackHost {
  time: GameTime;
  timers: Timers;
  /** What the browser's element says. The duration is NaN until its file has loaded. */
  element: { duration: number; playbackRate: number; loop: boolean };
  dispatch(type: string): void;
  /** It has begun to move. */
  moves(): void;
  /** Runs `tell` in a later task, in order. With `picture`, a video first shows that moment. */
  later(tell: () => void, picture?: number): void;
}

/** The playing of one audio or video element, as HTML describes it, but on game time. */
export class Playback {
  paused = true;
  /** How often it has been started, stopped, sought or given another rate. */
  changes = 0;
  readonly #host: PlaybackHost;
  #ready = false;
  /** Counts loads, so that what was on its way for the last one is dropped. */
  #load = 0;
  #seeks = 0;
  /** A position in seconds, the game time at which it was there, and its rate since. */
  #anchor = { position: 0, time: 0, rate: 0 };
  #promises: PlayPromise[] = [];
  #endTimer = 0;
  #updateTimer = 0;

  constructor(host: PlaybackHost) {
    this.#host = host;
  }

  get position(): number {
    const { position, time, rate } = this.#anchor;
    const reached = roundTo(position + ((this.#host.time.now() - time) / 1000) * rate, 6);
    return rate > 0 ? Math.min(reached, this.#host.element.duration) : position;
  }

  get moving(): boolean {
    return this.#anchor.rate > 0;
  }

  get seeking(): boolean {
    return this.#seeks > 0;
  }

  get ended(): boolean {
    const { duration, loop } = this.#host.element;
    return this.#ready && !loop && this.position >= duration;
  }

  play(): Promise<void> {
    const promise = new Promise<void>((resolve, reject) =>
      this.#promises.push({ resolve, reject }),
    );
    if (this.ended) this.seek(0);
    const starts = this.paused;
    this.paused = false;
    if (starts) this.#send(this.#ready ? ["play"] : ["play", "waiting"]);
    if (this.#ready) this.#start(starts);
    return promise;
  }

  pause(): void {
    if (this.paused) return;
    this.paused = true;
    this.moveOn();
    this.#send(["timeupdate", "pause"], this.position);
    this.reject("AbortError", "The play() request was interrupted by a call to pause().");
  }

  seek(position: number): void {
    const end = this.#ready ? this.#host.element.duration : Infinity;
    const from = this.position;
    this.moveOn(clamp(position, 0, end));
    if (!this.#ready) return;
    this.#seeks++;
    this.#send(["seeking"]);
    this.#later(() => this.#seeks--, this.position);
    this.#send(["timeupdate", "seeked"]);
    // A game that seeks whenever it hears one of these would otherwise never let time go on.
    if (this.position !== from) this.#send(["canplay", "canplaythrough"]);
  }

  /** Its file can play through. The game is still to get `events`. */
  loaded(events: string[]): void {
    this.#ready = true;
    this.#later(() => {}, this.position);
    this.#send(events);
    if (this.position > 0) this.seek(this.position);
    if (!this.paused) this.#start(true);
  }

  /** A new load has begun. */
  reset(): void {
    this.reject("AbortError", "The play() request was interrupted by a new load request.");
    this.#load++;
    this.#seeks = 0;
    this.#ready = false;
    this.paused = true;
    this.moveOn(0);
  }

  /** Rejects the promises of `play` that are still open. */
  reject(name: string, message: string): void {
    for (const { reject } of this.takePromises()) reject(new DOMException(message, name));
  }

  takePromises(): PlayPromise[] {
    return this.#promises.splice(0);
  }

  /** Goes on from `position` at the element's present rate. Call it whenever that has changed. */
  moveOn(position = this.position): void {
    const { time, timers, element } = this.#host;
    const rate = this.#ready && !this.paused ? element.playbackRate : 0;
    const wasMoving = this.moving;
    this.changes++;
    this.#anchor = { position, time: time.now(), rate };
    timers.clear(this.#endTimer);
    if (rate <= 0) {
      timers.clear(this.#updateTimer);
      return;
    }
    const left = (element.duration - position) / rate - TOLERANCE_S;
    this.#endTimer = timers.set(() => this.#reachEnd(), left * 1000);
    if (wasMoving) return;
    this.#host.moves();
    const update = (): void => this.#host.dispatch("timeupdate");
    this.#updateTimer = timers.set(update, UPDATE_MS, { repeats: true });
  }

  #start(isNews: boolean): void {
    const promises = this.takePromises();
    this.moveOn();
    if (isNews) this.#send(["playing"]);
    this.#host.later(() => {
      for (const { resolve } of promises) resolve();
    });
  }

  #reachEnd(): void {
    const { duration, loop } = this.#host.element;
    if (loop && duration > 0) {
      this.seek(0);
      return;
    }
    this.paused = true;
    this.moveOn(duration);
    this.#send(["timeupdate", "pause", "ended"], duration);
  }

  #send(types: string[], picture?: number): void {
    for (const type of types) this.#later(() => this.#host.dispatch(type), picture);
  }

  #later(tell: () => void, picture?: number): void {
    const load = this.#load;
    this.#host.later(() => load === this.#load && tell(), picture);
  }
}
