import type { ExpectMatcherState, MatcherReturnType } from "@playwright/test";
import { Game } from "../attach.ts";
import { imageOf } from "../saved-images.ts";
import { TestGame } from "./test-game.ts";

export interface BlankMatchers {
  /** Whether the game shows nothing on this frame. With `.not`, it keeps an empty baseline from being saved. */
  toBeBlank(this: ExpectMatcherState, game: Game): Promise<MatcherReturnType>;
}

export const blankMatchers: BlankMatchers = {
  async toBeBlank(game) {
    if (!(game instanceof Game))
      throw new Error("toBeBlank takes the game: expect(game).not.toBeBlank().");
    const reason = await whyBlank(game);
    const hint = this.utils.matcherHint("toBeBlank", "game", "", { isNot: this.isNot });
    const message = (): string => `${hint} failed\n\n${reason ?? "The game shows something."}`;
    return { name: "toBeBlank", pass: reason !== undefined, message };
  },
};

/** Undefined if the game shows something. */
async function whyBlank(game: Game): Promise<string | undefined> {
  const capture = await game.capture();
  const hasCanvas = capture.source === "camera";
  const isFlat = (await import("../../pixel-diff.ts")).isOneColour(await imageOf(capture));
  if (hasCanvas && !isFlat) return undefined;

  const opening = `On frame ${capture.frame} the game`;
  // The HTML of a game whose script never came is no sign of life.
  const missing = game instanceof TestGame ? [...game.missingScripts] : [];
  if (missing.length > 0)
    return `${opening} has drawn on no canvas, and these scripts did not load: ${missing.join(", ")}`;
  // A menu in HTML may stand over a canvas that is still empty.
  if (!isFlat || (hasCanvas && (await game.page.evaluate(showsHtml)))) return undefined;
  return `${opening} is all one colour. Check its address and the browser's console. If it is slow to start or waits for input, step further or press something first.`;
}

/** Runs in the page. */
function showsHtml(): boolean {
  const pictures = [...document.querySelectorAll("img, svg, video, button, input")];
  // biome-ignore lint/performance/useDomNodeTextContent: only the text that shows counts.
  return document.body.innerText.trim() !== "" || pictures.some((one) => one.checkVisibility());
}
