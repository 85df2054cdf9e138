import type { Dice } from "./dice.ts";
import type { Routes } from "./routes.ts";
import type { Script } from "./script.ts";

/** What a bout did: moved something, changed a number or the saved game, left the screen, or nothing. */
export type Effect = "moved" | "counted" | "left" | "none";

/** How much of a screen's interest a bout uses up. Where something happens, there is more to find. */
const WEAR: Record<Effect, number> = { moved: 0.08, counted: 0.2, left: 0.4, none: 1 };
/** A screen with a button that has never been pressed is this much more interesting. */
const UNPRESSED = 10;
const LEAST_FRAMES = 12;
const LONGEST_STEP = 60;

/** Leads from a screen that has been played much to one that has not. */
export class Navigator {
  readonly #dice: Dice;
  readonly #routes: Routes;
  /** By text, so that screens which say nearly the same wear out together. */
  readonly #wear = new Map<string, number>();
  #restlessness = 0;
  #goal: string | undefined;
  #expected: string | undefined;

  constructor(dice: Dice, routes: Routes) {
    this.#dice = dice;
    this.#routes = routes;
  }

  /** The next step of a way, or undefined to play here. */
  next(id: string, hasUnpressed: (screen: string) => boolean): Script | undefined {
    const isRestless = this.#dice.chance(this.#restlessness);
    const ways = isRestless || this.#goal !== undefined ? this.#routes.from(id) : undefined;
    if (ways && this.#goal === undefined) {
      const interest = (screen: string): number =>
        this.#interestOf(screen) * (hasUnpressed(screen) ? UNPRESSED : 1);
      const [best = id] = [...ways.keys()].sort((a, b) => interest(b) - interest(a));
      if (interest(best) > interest(id) * 1.5) this.#goal = best;
    }
    const step = this.#goal === undefined ? undefined : ways?.get(this.#goal)?.[0];
    this.#expected = step?.to;
    if (step) return { acts: step.acts, end: Math.max(step.end, LEAST_FRAMES) };
    this.#goal = undefined;
    return undefined;
  }

  learn(from: string, to: string, script: Script, effect: Effect): void {
    const isAstray = this.#expected !== undefined && this.#expected !== to;
    if (isAstray) this.#routes.forget(from, this.#expected as string);
    // A goal that is never reached must wear out too.
    const played = isAstray ? this.#goal : this.#expected === undefined ? from : undefined;
    for (const text of played?.split("\n") ?? [])
      this.#wear.set(text, (this.#wear.get(text) ?? 0) + WEAR[effect]);
    this.#restlessness = isAstray || played === from ? Math.min(1, WEAR[effect] * 2) : 0;
    if (isAstray) this.#goal = undefined;
    const [only, other] = script.acts;
    if (from !== to && !other && (only?.frames ?? 0) < LONGEST_STEP)
      this.#routes.add({ ...script, from, to });
  }

  #interestOf(screen: string): number {
    const texts = screen.split("\n");
    const sum = texts.reduce((sum, text) => sum + 1 / (1 + (this.#wear.get(text) ?? 0)), 0);
    return sum / texts.length;
  }
}
