/**
 * Ties CSS animations, transitions and Web Animations to game time. Unless that runs at its normal
 * speed, each animation is held: its real `playbackRate` is the game's rate times the speed, which is 0
 * while frames are stepped, and each step seeks it. `pause()` would not do, because it overrides the
 * game's own `animation-play-state` for good.
 *
 * At rate 0 the browser would refuse `finish()`, ignore `reverse()` and so on. So an animation gets its
 * own rate back for the length of each call that the game makes (`lend`), and api.ts answers the
 * game's reads from `Playback`.
 */

import type { ShadowRoots } from "../../../platform/shadow-roots.ts";
import { followsTime, isLive, type Progress, progressOf, targetOf } from "./progress.ts";
import { type GameTimeline, withoutNoise } from "./timeline.ts";

/** The browser rounds an animation's time, so a sum of frames can fall just short of its end. */
const ROUNDING_MS = 0.5;

/** An animation has begun, ended or changed its phase; or one has only repeated. */
export type AnimationChange = "phase" | "iteration" | undefined;

/** An animation as the game is to see it. Times are on the game's timeline. */
export interface Playback {
  /** The rate that the game asked for last. */
  rate: number;
  /**
   * It is pending only `at` the moment when it was told to play or pause. It then shows its old `rate`,
   * and no start time unless it `wasRunning`.
   */
  pending?: { at: number; rate: number; wasRunning: boolean };
  startTime?: number;
}

export class Animations {
  /** True while this class is at work, so that the patched API gives it the browser's own answers. */
  unpatched = false;
  readonly #roots: ShadowRoots;
  readonly #timeline: GameTimeline;
  readonly #held = new Set<Animation>();
  readonly #playbacks = new WeakMap<Animation, Playback>();
  readonly #byEffect = new WeakMap<AnimationEffect, Animation>();
  #speed = 1;
  #change: AnimationChange;

  constructor(roots: ShadowRoots, timeline: GameTimeline) {
    this.#roots = roots;
    this.#timeline = timeline;
  }

  get held(): ReadonlySet<Animation> {
    return this.#held;
  }

  /** Whether they are the browser's to run. */
  get free(): boolean {
    return this.#speed === 1;
  }

  /** Whether the browser has yet to start one of them. Until it has, it sends no events for it. */
  get starting(): boolean {
    return this.#unpatched(() => [...this.#held].some(({ pending }) => pending));
  }

  playbackOf(animation: Animation): Playback {
    const playback = this.#playbacks.get(animation) ?? { rate: 1 };
    this.#playbacks.set(animation, playback);
    return playback;
  }

  /** Only of an animation that has been held. The browser has no way from an effect to its animation. */
  ownerOf(effect: AnimationEffect): Animation | undefined {
    const animation = this.#byEffect.get(effect);
    return animation?.effect === effect ? animation : undefined;
  }

  /** What has happened since this was last asked. */
  takeChange(): AnimationChange {
    const change = this.#change;
    this.#change = undefined;
    return change;
  }

  /** 0 freezes them, and 1 gives them back to the browser. */
  setSpeed(speed: number): void {
    if (speed === this.#speed) return;
    this.#speed = speed;
    this.#unpatched(() => {
      for (const animation of this.#held) this.#setRate(animation, speed);
    });
    if (this.free) this.#held.clear();
    this.sync();
  }

  /** Holds the animations that have begun since the last look, and lets go of those that are over. */
  sync(): void {
    if (this.free) return;
    this.#unpatched(() => {
      const listed = this.#roots.animations();
      for (const animation of this.#held) if (!isLive(animation)) this.#release(animation);
      for (const animation of listed) if (!this.#held.has(animation)) this.#hold(animation);
    });
  }

  /** Moves frozen animations on by `deltaMs` of game time. */
  advance(deltaMs: number): void {
    this.sync();
    this.#unpatched(() => {
      for (const animation of this.#held) {
        const { rate } = this.playbackOf(animation);
        if (animation.playState !== "running" || rate === 0) continue;
        this.#noteStart(animation);
        const time = Number(animation.currentTime) + deltaMs * rate;
        const before = progressOf(animation);
        if (rate > 0 ? time < before.endTime - ROUNDING_MS : time > ROUNDING_MS) {
          animation.currentTime = time;
          this.#noteChange(before, progressOf(animation));
        } else {
          this.#release(animation);
          animation.finish();
        }
      }
    });
    this.#timeline.advance(deltaMs);
  }

  /** Runs the game's `action` while `animations` have their own rates, so the browser's rules apply. */
  lend<Result>(animations: Animation[], action: () => Result): Result {
    if (this.free) return action();
    return this.#unpatched(() => {
      const lent = animations.filter(followsTime).map((animation) => {
        const before = progressOf(animation);
        this.#setRate(animation, 1);
        return { animation, before };
      });
      try {
        return action();
      } finally {
        for (const { animation, before } of lent) this.#takeBack(animation, before);
      }
    });
  }

  /** For one that `getAnimations` may never list: it has no length, or its target is in no document. */
  adopt(animation: Animation): void {
    this.lend([animation], () => {
      this.#change = "phase";
    });
  }

  #takeBack(animation: Animation, before: Progress): void {
    const playback = this.playbackOf(animation);
    const after = progressOf(animation);
    const ratePends = animation.playbackRate !== playback.rate;
    const at = this.#timeline.now();
    const earlier = playback.pending?.at === at ? playback.pending : undefined;
    const stays = before.playState === after.playState;
    if (ratePends || !stays || earlier) {
      const wasRunning = stays && (earlier?.wasRunning ?? true);
      playback.pending = { at, rate: animation.playbackRate, wasRunning };
    }
    this.#noteChange(before, after);
    this.#setRate(animation, 1);
    if (isLive(animation) && !this.#roots.ignores(targetOf(animation))) this.#hold(animation);
    else this.#held.delete(animation);
    const time = animation.currentTime;
    if (this.#held.has(animation) && time !== withoutNoise(Number(time)))
      animation.currentTime = withoutNoise(Number(time));
    this.#noteStart(animation);
  }

  #hold(animation: Animation): void {
    if (!isLive(animation)) return;
    const playback = this.playbackOf(animation);
    playback.pending ??= { at: this.#timeline.now(), rate: playback.rate, wasRunning: false };
    if (!this.#held.has(animation)) this.#change = "phase";
    this.#held.add(animation);
    if (animation.effect) this.#byEffect.set(animation.effect, animation);
    this.#setRate(animation, this.#speed);
    this.#noteStart(animation);
  }

  #release(animation: Animation): void {
    this.#setRate(animation, 1);
    this.#held.delete(animation);
    this.#change = "phase";
  }

  #setRate(animation: Animation, speed: number): void {
    const rate = this.playbackOf(animation).rate * speed;
    if (animation.playbackRate !== rate) animation.playbackRate = rate;
  }

  #noteStart(animation: Animation): void {
    const playback = this.playbackOf(animation);
    const now = this.#timeline.now(animation.timeline ?? undefined);
    if (playback.rate === 0) playback.startTime ??= now;
    else playback.startTime = withoutNoise(now - Number(animation.currentTime) / playback.rate);
  }

  #noteChange(before: Progress, after: Progress): void {
    if (before.playState !== after.playState || before.begun !== after.begun)
      this.#change = "phase";
    else if (before.iteration !== after.iteration) this.#change ??= "iteration";
  }

  #unpatched<Result>(work: () => Result): Result {
    const was = this.unpatched;
    this.unpatched = true;
    try {
      return work();
    } finally {
      this.unpatched = was;
    }
  }
}
