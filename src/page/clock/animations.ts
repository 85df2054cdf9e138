import { requestAnimationFrame } from "../natives.ts";
import type { ShadowRoots } from "../shadow-roots.ts";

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

  constructor(roots: ShadowRoots) {
    this.#roots = roots;
  }

  get any(): boolean {
    return this.#rates.size > 0;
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
      const end = Number(animation.effect?.getComputedTiming().endTime ?? 0);
      if (own > 0 ? time < end : time > 0) {
        animation.currentTime = time;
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
