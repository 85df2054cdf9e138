import { LIMITS } from "../../protocol/limits.ts";
import type { Recording } from "../../protocol/recording.ts";
import { Playthrough, type Rules } from "./playthrough.ts";
import type { OpenTab } from "./tab.ts";

/** Hands out runs of the game. A page load takes as long as thousands of frames, so one is begun ahead. */
export class Runs {
  readonly #openTab: OpenTab;
  readonly #rules: Rules;
  readonly #from: Recording | undefined;
  readonly #ahead: Promise<Playthrough>[] = [];

  constructor(openTab: OpenTab, rules: Omit<Rules, "hangMs">, from: Recording | undefined) {
    this.#openTab = openTab;
    this.#rules = { ...rules, hangMs: LIMITS.explore.hangMs };
    this.#from = from;
  }

  /** Gives `work` a game that has just started, and closes it afterwards. */
  async use<Result>(
    rules: Partial<Rules>,
    work: (run: Playthrough) => Promise<Result>,
  ): Promise<Result> {
    const run = await (this.#ahead.shift() ?? this.#start());
    run.rules = { ...this.#rules, ...rules };
    let isSound = false;
    try {
      const result = await work(run);
      isSound = !run.isLost;
      return result;
    } finally {
      if (isSound) run.tab.release();
      else void run.tab.close();
    }
  }

  /** Begins to load the game for the next `count` uses. */
  prepare(count = 1): void {
    while (this.#ahead.length < count) {
      const coming = this.#start();
      coming.catch(() => {});
      this.#ahead.push(coming);
    }
  }

  /** A run in a new profile, not started yet. With `debug`, a hang has a stack. */
  async open(debug: boolean): Promise<Playthrough> {
    return new Playthrough(await this.#openTab({ isNew: true, debug }), this.#rules);
  }

  async #start(): Promise<Playthrough> {
    const run = new Playthrough(await this.#openTab({}), this.#rules);
    await run.start(this.#from);
    return run;
  }
}
