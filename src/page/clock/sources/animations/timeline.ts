import { roundTo } from "../../../../util/numbers.ts";
import type { Frames } from "../../frames.ts";
import type { GameTime } from "../../game-time.ts";

/** Drops the rounding error that comes from a sum with the real time, which differs on each run. */
export function withoutNoise(ms: number): number {
  return roundTo(ms, 6);
}

/** What `document.timeline`, and timelines made from it, show in game time. */
export class GameTimeline {
  flowing = true;
  readonly #time: GameTime;
  readonly #frames: Frames;
  readonly #realTime = Object.getOwnPropertyDescriptor(AnimationTimeline.prototype, "currentTime")
    ?.get as (this: AnimationTimeline) => number;
  /** Animations advance just before a frame begins, and their callbacks must see that frame's time. */
  #advancedTo = { afterFrame: -1, time: 0 };

  constructor({ time, frames }: { time: GameTime; frames: Frames }) {
    this.#time = time;
    this.#frames = frames;
  }

  now(timeline: AnimationTimeline = document.timeline): number {
    if (timeline !== document.timeline) {
      const origin = this.#realTime.call(document.timeline) - this.#realTime.call(timeline);
      return this.now() - withoutNoise(origin);
    }
    const { stamp, count } = this.#frames;
    if (this.flowing) return Math.max(stamp, this.#time.at(this.#realTime.call(timeline)));
    return this.#advancedTo.afterFrame === count ? this.#advancedTo.time : stamp;
  }

  /** Game time minus real time. */
  get offset(): number {
    return this.now() - this.#realTime.call(document.timeline);
  }

  advance(deltaMs: number): void {
    const { stamp, count } = this.#frames;
    this.#advancedTo = { afterFrame: count, time: stamp + deltaMs };
  }
}
