import type { Script } from "./script.ts";

/** Which single acts have led from one screen to another. A random walk seldom gets deep into menus. */
export class Routes {
  readonly #exits = new Map<string, Map<string, Script>>();

  add(from: string, to: string, script: Script): void {
    this.#exits.set(from, (this.#exits.get(from) ?? new Map()).set(to, script));
  }

  forget(from: string, to: string): void {
    this.#exits.get(from)?.delete(to);
  }

  /** Each screen that can be reached, nearest first, with the first step of the shortest way there. */
  from(start: string): Map<string, { next: string; script: Script }> {
    const exits = [...(this.#exits.get(start) ?? [])];
    const ways = new Map(exits.map(([next, script]) => [next, { next, script }]));
    for (const [screen, first] of ways) {
      for (const further of this.#exits.get(screen)?.keys() ?? [])
        if (further !== start && !ways.has(further)) ways.set(further, first);
    }
    return ways;
  }
}
