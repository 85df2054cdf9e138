import { writtenIn } from "../platform/canvas2d/written.ts";
import { plainText } from "./plain-text.ts";

/**
 * Remembers what has been painted into each canvas or texture. Games paint letter by letter, wrap
 * lines and draw outlines twice, so the words cannot be rebuilt. But two letters can only stand side
 * by side if they were painted so, or if one ended a painted word and the other began one.
 */
export class PaintedText {
  readonly #images = new WeakMap<object, { pairs: Set<string>; last: string }>();

  add(image: object, text: string): void {
    const known = this.#images.get(image) ?? { pairs: new Set<string>(), last: "" };
    if (known.last === text) return;
    known.last = text;
    for (const pair of pairsOf(text)) known.pairs.add(pair.join(""));
    this.#images.set(image, known);
  }

  mayHold(image: unknown, text: string): boolean {
    const added = this.#images.get(image as object)?.pairs;
    const written = writtenIn(image);
    if (!added && !written) return false;
    const painted = new Set([...(added ?? []), ...pairsOf(written).map((pair) => pair.join(""))]);
    const letters = [...painted].join("");
    // The text may begin or end inside a painted word.
    return pairsOf(text).every(([first, second]) =>
      first === " " || second === " "
        ? letters.includes(first) && letters.includes(second)
        : painted.has(first + second) || (painted.has(`${first} `) && painted.has(` ${second}`)),
    );
  }
}

/** Each two letters that follow one another, with a space before the first and after the last. */
function pairsOf(text: string | undefined): [string, string][] {
  const letters = [...plainText(text).normalize("NFD")];
  return [" ", ...letters].map((letter, index) => [letter, letters[index] ?? " "]);
}
