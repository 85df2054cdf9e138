import { LIMITS } from "../../protocol/limits.ts";
import type { LoadIdentity } from "./load-name.ts";

/** With this many loads on their way, the game is loading a batch and not polling. */
const BATCH_SIZE = 10;

type Novelty = keyof typeof LIMITS.stepped.chainTimeouts;

/**
 * Loads that follow one another with no frame between them. A long boot is such a chain, and so is
 * `for (;;) await fetch(url)`, which would hold time for ever. What tells them apart is that a boot
 * keeps bringing new things. So the less new a load is, the sooner it counts as a loop:
 *
 *     newPath    a new kind or path, or one of a batch    counted from the chain's start
 *     newQuery   only its query is new                    from when a `newPath` load last ended
 *     repeat     nothing is new                           from when anything new last ended
 */
export class LoadChain {
  readonly #age: () => number;
  readonly #seen = new Set<string>();
  readonly #novelties = new WeakMap<LoadIdentity, Novelty>();
  readonly #countedFrom: Record<Novelty, number> = { newPath: 0, newQuery: 0, repeat: 0 };

  /** `age` gives the time since the chain began, as a multiple of `loadTimeout`. */
  constructor(age: () => number) {
    this.#age = age;
  }

  /** False if `load` is part of a loop. */
  admit(load: LoadIdentity, othersPending: number): boolean {
    const novelty = this.#noveltyOf(load, othersPending);
    this.#novelties.set(load, novelty);
    this.#seen.add(load.key).add(load.label);
    // A loop that fetches and decodes should be broken at the fetch, which stands for one URL only.
    const limit = LIMITS.stepped.chainTimeouts[novelty] + (load.hasUrl ? 0 : 1);
    return this.#age() - this.#countedFrom[novelty] <= limit;
  }

  ended(load: LoadIdentity): void {
    const novelty = this.#novelties.get(load);
    if (novelty === "newPath") this.#countedFrom.newQuery = this.#age();
    if (novelty !== "repeat") this.#countedFrom.repeat = this.#age();
  }

  #noveltyOf({ key, label }: LoadIdentity, othersPending: number): Novelty {
    if (!this.#seen.has(label) || othersPending >= BATCH_SIZE) return "newPath";
    return this.#seen.has(key) ? "repeat" : "newQuery";
  }
}
