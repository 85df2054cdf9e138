import type { MonitorReport } from "../../protocol/commands/monitor.ts";
import { type View, withoutNumbers } from "./screen.ts";

export type Features = MonitorReport["features"];

/** Past this many values a feature is noise, and so are names past this many. */
const MOST_VALUES = 200;
const MOST_NAMES = 20_000;
/** Numbers up to this are told apart, as levels and lives are. Larger ones count by their size. */
const EXACT_UP_TO = 8;

/** Remembers all that the game has shown, and says how new a state is. */
export class Novelty {
  readonly #seen = new Map<string, Set<string>>();
  readonly #namesOfSort = new Map<string, number>();

  /**
   * A feature's first value is worth 1 and each later one less, so a score or a clock soon counts for
   * nothing. Names fade too, more slowly, for games that make up texts without end.
   */
  add(features: Features): number {
    let score = 0;
    for (const [name, exact] of features) {
      const value = exact.replace(/\d+(\.\d+)?/g, roughly);
      const values = this.#seen.get(name);
      if (!values && this.#seen.size < MOST_NAMES) {
        const sort = name.slice(0, name.indexOf(" "));
        const names = (this.#namesOfSort.get(sort) ?? 0) + 1;
        this.#namesOfSort.set(sort, names);
        this.#seen.set(name, new Set([value]));
        score += Math.min(1, 50 / names);
      } else if (values && !values.has(value) && values.size < MOST_VALUES) {
        score += 1 / values.add(value).size;
      }
    }
    return score;
  }
}

export function featuresOfView({ texts, buttons }: View): Features {
  return [
    ...texts.map((text): Features[number] => [`text ${withoutNumbers(text)}`, text]),
    ...buttons.flatMap(
      ({ name, isGuess }): Features => (isGuess ? [] : [[`button ${withoutNumbers(name)}`, name]]),
    ),
  ];
}

function roughly(digits: string): string {
  const number = Math.floor(Number(digits));
  return number <= EXACT_UP_TO ? `${number}` : `2^${Math.floor(Math.log2(number))}`;
}
