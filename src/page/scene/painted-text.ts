import { around } from "../platform/patch.ts";
import { plainText } from "./plain-text.ts";

/**
 * Remembers which letters have been painted into each canvas or texture. Games paint letter by
 * letter, wrap lines and draw outlines twice, so the words cannot be rebuilt. But an image that
 * never got one of a text's letters certainly does not show that text.
 */
export class PaintedText {
  readonly #images = new WeakMap<object, { letters: Set<string>; last: string }>();

  /** Hears of all text that is written on a 2D canvas from now on. */
  watchCanvases(): void {
    for (const owner of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D]) {
      for (const name of ["fillText", "strokeText"]) {
        around<{ canvas: object }>(owner.prototype, name, (call, context, [text]) => {
          call();
          // Converting an object would run the game's `toString` a second time.
          if (Object(text) !== text) this.add(context.canvas, String(text));
        });
      }
    }
  }

  add(image: object, text: string): void {
    const known = this.#images.get(image) ?? { letters: new Set<string>(), last: "" };
    if (known.last === text) return;
    known.last = text;
    for (const letter of text) known.letters.add(letter);
    this.#images.set(image, known);
  }

  mayHold(image: unknown, text: string): boolean {
    const known = this.#images.get(image as object);
    if (!known) return false;
    const painted = plainText([...known.letters].join("")).normalize("NFD");
    return [...plainText(text).normalize("NFD")].every(
      (letter) => letter === " " || painted.includes(letter),
    );
  }
}
