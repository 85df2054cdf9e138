import { requestAnimationFrame } from "../../platform/natives.ts";
import type { ShadowRoots } from "../../platform/shadow-roots.ts";

/** The browser rounds an animation's time, so a sum of frames can fall just short of its end. */
const ROUNDING_MS = 0.5;

/** An animation has begun, ended or changed its phase; or one has only repeated. */
type AnimationNews = "changed" | "repeated" | undefined;

/**
 * Ties CSS animations, transitions and Web Animations to game time. It works through
 * `playbackRate`, because `pause()` would override the game's own `animation-play-state` for good.
 */
export class Animations {
  readonly #roots: ShadowRoots;
  /** For each animation in our hands: the game's own rate, and the one that we gave it. */
  readonly #rates = new Map<Animation, { own: number; given: number }>();
  #speed = 1;
  #watching = false;
  #news: AnimationNews;

  constructor(roots: ShadowRoots) {
    this.#roots = roots;
  }

  get any(): boolean {
    return this.#rates.size > 0;
  }

  /** Whether the browser has yet to start one of them. Until it has, it sends no events for it. */
  get starting(): boolean {
    return [...this.#rates.keys()].some(({ pending }) => pending);
  }

  /** What has happened since this was last asked. */
  takeNews(): AnimationNews {
    const news = this.#news;
    this.#news = undefined;
    return news;
  }

  /** 0 freezes them, and 1 gives them back to the browser. */
  setSpeed(speed: number): void {
    if (speed === this.#speed) return;
    this.#speed = speed;
    this.sync();
    this.#watch();
  }

  /** Takes hold of animations that have begun since the last look. */
  sync(): void {
    if (this.#speed === 1 && this.#rates.size === 0) return;
    const current = new Set(this.#speed === 1 ? [] : this.#roots.animations());
    for (const animation of this.#rates.keys()) {
      if (!current.has(animation)) this.#release(animation);
    }
    for (const animation of current) {
      if (animation.playState === "finished" || animation.timeline !== document.timeline) continue;
      const own = this.#ownRate(animation);
      const given = own * this.#speed;
      if (!this.#rates.has(animation)) this.#news = "changed";
      this.#rates.set(animation, { own, given });
      if (animation.playbackRate !== given) animation.playbackRate = given;
    }
  }

  /** Moves frozen animations on by `deltaMs` of game time. */
  advance(deltaMs: number): void {
    this.sync();
    for (const [animation, { own }] of this.#rates) {
      if (animation.playState !== "running" || own === 0) continue;
      const time = Number(animation.currentTime) + deltaMs * own;
      const before = animation.effect?.getComputedTiming();
      if (own > 0 ? time < Number(before?.endTime ?? 0) - ROUNDING_MS : time > ROUNDING_MS) {
        animation.currentTime = time;
        const after = animation.effect?.getComputedTiming();
        const delay = Number(before?.delay);
        if (time >= delay !== Number(before?.localTime) >= delay) this.#news = "changed";
        else if (after?.currentIteration !== before?.currentIteration) this.#news ??= "repeated";
      } else {
        this.#release(animation);
        animation.finish();
      }
    }
  }

  #ownRate(animation: Animation): number {
    const rates = this.#rates.get(animation);
    return rates?.given === animation.playbackRate ? rates.own : animation.playbackRate;
  }

  #release(animation: Animation): void {
    animation.playbackRate = this.#ownRate(animation);
    this.#rates.delete(animation);
    this.#news = "changed";
  }

  /** A hover or a command can start an animation while time stands still. */
  #watch(): void {
    if (this.#watching || this.#speed === 1) return;
    this.#watching = true;
    requestAnimationFrame(() => {
      this.#watching = false;
      this.sync();
      this.#watch();
    });
  }
}
