import type { Dice } from "./dice.ts";
import type { Leg } from "./trail.ts";

interface Place {
  trail: Leg[];
  novelty: number;
  returns: number;
}

const MOST_PLACES = 500;
const FRESH_STARTS = 0.35;

/** The states that were new when they were reached, to which the search can go back by replay. */
export class Places {
  readonly #places: Place[] = [];
  /** How much has been played on each screen, in frames. */
  readonly #effort = new Map<string, number>();

  add(trail: readonly Leg[], novelty: number): void {
    if (this.#places.length < MOST_PLACES)
      this.#places.push({ trail: [...trail], novelty, returns: 0 });
  }

  spend(screen: string, effort: number): void {
    this.#effort.set(screen, (this.#effort.get(screen) ?? 0) + effort);
  }

  /** The way to a place that is near, was very new, and has been little played. */
  choose(dice: Dice): Leg[] {
    if (this.#places.length === 0 || dice.chance(FRESH_STARTS)) return [];
    const place = dice.weighted(
      this.#places.map((each) => {
        const { to, end } = each.trail.at(-1) as Leg;
        const cost = (1 + end / 4000) ** 2 * Math.sqrt(1 + (this.#effort.get(to) ?? 0) / 1000);
        return [each, Math.min(each.novelty, 3) / (1 + each.returns) / cost] as const;
      }),
    );
    place.returns++;
    return [...place.trail];
  }
}
