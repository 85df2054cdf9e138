import type { Dice } from "./dice.ts";
import { Routes } from "./routes.ts";
import type { Script } from "./script.ts";

/** How often it considers moving on. Play takes longer to show what it has than a menu does. */
const RESTLESSNESS = { live: 0.05, still: 0.3 };
const LIVE_BOUT = 0.3;
/** A screen with a button that has never been pressed counts as this much less played. */
const UNPRESSED = 0.1;
const LEAST_FRAMES = 12;

/** Leads from a screen that has been played much to one that has not. */
export class Navigator {
  readonly #dice: Dice;
  readonly #routes = new Routes();
  readonly #played = new Map<string, number>();
  #goal: string | undefined;
  #expected: string | undefined;

  constructor(dice: Dice) {
    this.#dice = dice;
  }

  /** The next step of a way, or undefined to play here. */
  next(id: string, isLive: boolean, hasUnpressed: (screen: string) => boolean): Script | undefined {
    const isRestless = this.#dice.chance(isLive ? RESTLESSNESS.live : RESTLESSNESS.still);
    const ways = isRestless || this.#goal !== undefined ? this.#routes.from(id) : undefined;
    if (ways && this.#goal === undefined) {
      const played = (screen: string): number =>
        (1 + (this.#played.get(screen) ?? 0)) * (hasUnpressed(screen) ? UNPRESSED : 1);
      const [least] = [...ways.keys()].sort((a, b) => played(a) - played(b));
      if (least !== undefined && played(least) * 2 < played(id)) this.#goal = least;
    }
    const way = this.#goal === undefined ? undefined : ways?.get(this.#goal);
    this.#expected = way?.next;
    if (way) return { ...way.script, end: Math.max(way.script.end, LEAST_FRAMES) };
    this.#goal = undefined;
    this.#played.set(id, (this.#played.get(id) ?? 0) + (isLive ? LIVE_BOUT : 1));
    return undefined;
  }

  learn(from: string, to: string, script: Script): void {
    if (this.#expected !== undefined && this.#expected !== to) {
      this.#routes.forget(from, this.#expected);
      this.#goal = undefined;
    }
    const [only, other] = script.acts;
    if (from !== to && only && !other && only.frames < LEAST_FRAMES)
      this.#routes.add(from, to, script);
  }
}
