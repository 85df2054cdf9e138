import type { Script } from "./script.ts";

interface Step {
  next: string;
  script: Script;
}

/** Which single acts have led from one screen to another. A random walk seldom gets deep into menus. */
export class Routes {
  readonly #exits = new Map<string, Map<string, Script>>();

  /** The first stays. A later act may only have been there as a slow fade ended. */
  add(from: string, to: string, script: Script): void {
    const exits = this.#exits.get(from) ?? new Map<string, Script>();
    if (!exits.has(to)) this.#exits.set(from, exits.set(to, script));
  }

  forget(from: string, to: string): void {
    this.#exits.get(from)?.delete(to);
  }

  /** Each screen that can be reached, nearest first, with the shortest way there. */
  from(start: string): Map<string, Step[]> {
    const ways = new Map<string, Step[]>([[start, []]]);
    for (const [screen, way] of ways) {
      for (const [next, script] of this.#exits.get(screen) ?? [])
        if (!ways.has(next)) ways.set(next, [...way, { next, script }]);
    }
    return ways;
  }

  between(start: string, goal: string): Script[] | undefined {
    return this.from(start)
      .get(goal)
      ?.map(({ script }) => script);
  }
}
