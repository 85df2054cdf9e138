import { seededRandom } from "../../util/seeded-random.ts";

export type Weighted<Item> = readonly (readonly [item: Item, weight: number])[];

/** All of the search's chance comes from here, so its seed fixes the run. */
export class Dice {
  readonly #random: () => number;

  constructor(seed: number) {
    this.#random = seededRandom(seed);
  }

  chance(probability: number): boolean {
    return this.#random() < probability;
  }

  /** A whole number from `least` to `most`. */
  between(least: number, most: number): number {
    return least + Math.floor(this.#random() * (most - least + 1));
  }

  /** The same, with each order of magnitude as likely as the next. */
  spread(least: number, most: number): number {
    return Math.floor(least * ((most + 1) / least) ** this.#random());
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.between(0, items.length - 1)] as Item;
  }

  weighted<Item>(items: Weighted<Item>): Item {
    let rest = this.#random() * items.reduce((sum, [, weight]) => sum + weight, 0);
    for (const [item, weight] of items) {
      rest -= weight;
      if (rest < 0) return item;
    }
    return items[0]?.[0] as Item;
  }
}
