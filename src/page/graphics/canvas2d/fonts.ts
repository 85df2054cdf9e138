/** When a call that sets or uses a font can be put off. */
import { measure } from "../../platform/canvas2d/scratch.ts";
import { FONT } from "../../platform/canvas2d/state.ts";
import type { Target } from "./queue.ts";

const MOST_RELATIVE_FONTS = 100;

let [lastFont, lastFamily]: unknown[] = [];

/** The font without its size. Undefined if the size is relative to the page's styles. */
function familyOf(font: unknown): string | undefined {
  if (font !== lastFont) {
    const family = typeof font === "string" ? font.replace(/[\d.]+p[xt]/, "") : font;
    [lastFont, lastFamily] = [font, family === font ? undefined : family];
  }
  return lastFamily as string | undefined;
}

/** The key in `relativeFonts`. Undefined for any other font. */
export function relativeFontKey({ mirror: { canvas } }: Target, font: unknown): string | undefined {
  if (typeof font !== "string" || !/\dem [^/]*$/.test(font)) return undefined;
  const style = canvas instanceof Element ? getComputedStyle(canvas) : undefined;
  return `${font} ${style?.fontSize} ${style?.fontFamily}`;
}

/** Call it once the font has really been set. A size that the browser has rounded is no use. */
export function noteFont(target: Target, font: unknown): void {
  const [key, resolved] = [relativeFontKey(target, font), `${target.mirror.state.values[FONT]}`];
  const isExact = key && /(^| )\d+px/.test(resolved) && CSS.supports("font", font as string);
  if (isExact && target.relativeFonts.size < MOST_RELATIVE_FONTS)
    target.relativeFonts.set(key, resolved);
}

/** The first use of a font may start its download, so that use cannot wait. */
export function isFontKnown(target: Target, font: unknown): boolean {
  const family = familyOf(font);
  if (family === undefined || target.fonts.has(family)) return family !== undefined;
  target.fonts.set(family, false);
  return false;
}

/** Whether the text would be drawn and measured the same later, and on another canvas. */
export function isFontSettled(target: Target, text: string): boolean {
  const { state } = target.mirror;
  const family = familyOf(state.values[FONT]);
  if (family === undefined || document.fonts.status !== "loaded") return false;
  if (!target.fonts.get(family)) {
    target.fonts.set(family, true);
    return false;
  }
  // Other scripts may need a part of the font that is downloaded by itself.
  if (!/[^ -~]/.test(text)) return true;
  measure(text, state.values);
  return document.fonts.status === "loaded";
}
