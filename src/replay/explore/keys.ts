import { keysOf } from "../../protocol/input/keys.ts";
import type { Weighted } from "./dice.ts";

const named = (prefix: string, names: string): string[] => [...names].map((name) => prefix + name);
const ARROWS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"];
const WASD = named("Key", "WASD");

/** How likely a game of which nothing is known is to use each key. */
const USUAL: [keys: string[], weight: number][] = [
  [
    [...named("Key", "BFGHIJKLNOQTUVY"), ...named("Digit", "0456789"), "Backspace", "ControlLeft"],
    0.04,
  ],
  [[...named("Key", "CEMPRXZ"), ...named("Digit", "123"), "ShiftLeft", "Tab"], 0.15],
  [[...WASD, "Enter", "Escape"], 0.4],
  [[...ARROWS, "Space"], 1],
];
const IN_CODE = 1;
const ON_SCREEN = 1.5;
/** A script that names more keys than this in one way holds an engine's table of them. */
const MOST_IN_A_GAME = 24;

const WORDS = "Arrow(?:Left|Right|Up|Down)|Space|Enter|Escape|Tab|Backspace|Shift(?:Left)?";
const CODE_PATTERNS = [
  new RegExp(`\\b(Key[A-Z]|Digit\\d|${WORDS})\\b`, "g"),
  /(?:key(?:down|up)[-_]|KeyCodes\.|addKey\(["'`])([A-Z]+)\b/g,
  /addKeys\(["'`]([\w, ]+)/g,
  /(?:\bkey(?:\.to\w+Case\(\))?\s*[!=]==?\s*|\b(?:keys|pressed|held|down)(?:\[|\.has\())["'`](\w)["'`]/gi,
  /\bcase\s*["'`](\w)["'`]/g,
];
const KEY_CODE = /\b(?:keyCode|which)\s*[!=]==?\s*(\d+)/g;
const TEXT_PATTERN =
  /\b(?:space|enter|esc|escape|tab|shift|ctrl|backspace)\b|(?<=\b(?:press|hold|hit|tap) )\w\b/gi;
const LONE_CAPITAL = /(?<![\w'’])[A-Z](?![\w'’])|(?<=[[(])\d(?=[\])])/g;

/** The keys that a game's scripts name. It is a guess, so it only makes them likelier. */
export function keysInCode(scripts: readonly string[]): string[] {
  const found = scripts.flatMap((script) => {
    const matches = (pattern: RegExp): string[] =>
      [...script.matchAll(pattern)].flatMap(([, names = ""]) => names.split(","));
    const byNumber = matches(KEY_CODE).map((code) => String.fromCharCode(Number(code)));
    return [...CODE_PATTERNS.map(matches), byNumber.filter((key) => /[A-Z\d ]/.test(key))]
      .map((names) => [...new Set(names.flatMap(codeOf))])
      .flatMap((keys) => (keys.length > MOST_IN_A_GAME ? [] : keys));
  });
  return [...new Set(found)].sort();
}

/** The keys that texts such as "P: pause" and "Press Enter" name. */
export function keysInTexts(texts: readonly string[]): string[] {
  return texts.flatMap((text) => [
    ...[...(text.match(TEXT_PATTERN) ?? []), ...(text.match(LONE_CAPITAL) ?? [])].flatMap(codeOf),
    ...(/wasd/i.test(text) ? WASD : []),
  ]);
}

function codeOf(name: string): string[] {
  return keysOf(name).flatMap(({ code }) => code || []);
}

/** Which keys are worth pressing in this game. */
export class Keys {
  readonly #weights = new Map(USUAL.flatMap(([keys, weight]) => keys.map((key) => [key, weight])));

  get all(): string[] {
    return [...this.#weights.keys()];
  }

  get weighted(): Weighted<string> {
    return [...this.#weights];
  }

  readCode(scripts: readonly string[]): void {
    for (const key of keysInCode(scripts)) this.favour(key, IN_CODE);
  }

  readTexts(texts: readonly string[]): void {
    for (const key of keysInTexts(texts)) this.favour(key, ON_SCREEN);
  }

  favour(key: string, weight: number): void {
    this.#weights.set(key, Math.max(weight, this.#weights.get(key) ?? 0));
  }
}
