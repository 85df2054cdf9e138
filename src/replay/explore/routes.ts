import type { Leg } from "./trail.ts";

/** Which single acts have led from one screen to another. A random walk seldom gets deep into menus. */
export class Routes {
  readonly #exits = new Map<string, Map<string, Leg>>();

  /** The first stays. A later act may only have been there as a slow fade ended. */
  add(leg: Leg): void {
    const exits = this.#exits.get(leg.from) ?? new Map<string, Leg>();
    if (!exits.has(leg.to)) this.#exits.set(leg.from, exits.set(leg.to, leg));
  }

  forget(from: string, to: string): void {
    this.#exits.get(from)?.delete(to);
  }

  exit(from: string, to: string): Leg | undefined {
    return this.#exits.get(from)?.get(to);
  }

  /** Each screen that can be reached, nearest first, with the shortest way there. */
  from(start: string): Map<string, Leg[]> {
    const ways = new Map<string, Leg[]>([[start, []]]);
    for (const [screen, way] of ways) {
      for (const [next, leg] of this.#exits.get(screen) ?? [])
        if (!ways.has(next)) ways.set(next, [...way, leg]);
    }
    return ways;
  }
}
