import { mirrors } from "../platform/canvas2d/methods.ts";
import { plainText } from "./plain-text.ts";

/**
 * Remembers which letters have been painted into each canvas or texture. Games paint letter by
 * letter, wrap lines and draw outlines twice, so the words cannot be rebuilt. But an image that
 * never got one of a text's letters certainly does not show that text.
 */
export class PaintedText {
  readonly #images = new WeakMap<object, { letters: Set<string>; last: string }>();

  add(image: object, text: string): void {
    const known = this.#images.get(image) ?? { letters: new Set<string>(), last: "" };
    if (known.last === text) return;
    known.last = text;
    for (const letter of text) known.letters.add(letter);
    this.#images.set(image, known);
  }

  mayHold(image: unknown, text: string): boolean {
    const added = this.#images.get(image as object)?.letters ?? [];
    const written = mirrors.get(image as object)?.listener?.letters() ?? "";
    const painted = plainText(written + [...added].join("")).normalize("NFD");
    if (!painted) return false;
    return [...plainText(text).normalize("NFD")].every(
      (letter) => letter === " " || painted.includes(letter),
    );
  }
}
