import type { Playthrough } from "./playthrough.ts";

/** A sample costs about as much as a look, so after each so many with nothing new one more is skipped. */
const SAMPLES_PER_SKIP = 20;
const MOST_SKIPPED = 5;

/** Remembers which of the game's functions have run. In a game that cannot be read, little else is new. */
export class CodeReached {
  readonly #functions = new Set<string>();
  #emptySamples = 0;
  #skipped = 0;

  /** Whether a function has run for the first time. It is asked after each bout. */
  async hasGrown(run: Pick<Playthrough, "isCovered" | "functionsRun">): Promise<boolean> {
    const skips = Math.min(MOST_SKIPPED, Math.floor(this.#emptySamples / SAMPLES_PER_SKIP));
    if (run.isCovered && this.#skipped++ < skips) return false;
    this.#skipped = 0;
    const before = this.#functions.size;
    for (const name of await run.functionsRun()) this.#functions.add(name);
    const hasGrown = this.#functions.size > before;
    this.#emptySamples = hasGrown ? 0 : this.#emptySamples + 1;
    return hasGrown;
  }
}
