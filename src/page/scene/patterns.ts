import { type Pattern, regExpOf } from "../../protocol/commands/target.ts";
import { tidyText } from "../../util/text.ts";
import { typedText } from "./plain-text.ts";

const ESCAPE = /\\(?:[pPu]\{.*?\}|k<.*?>|u[\da-f]{4}|x[\da-f]{2}|c[a-z]|\d+|.)/gis;

/** Tests a name as it is, on one line, and as a person would type it. A blank one never fits. */
export function patternTest(pattern: Pattern): (name: string | undefined) => boolean {
  const regExp = regExpOf(pattern);
  return (name) =>
    name !== undefined &&
    name.trim() !== "" &&
    (regExp.test(name) || regExp.test(tidyText(name)) || regExp.test(typedText(name)));
}

/** Whether the pattern's match takes up all of the text. */
export function coversText(pattern: Pattern, text: string): boolean {
  const { source, flags } = regExpOf(pattern);
  return patternTest(new RegExp(`^(?:${source})$`, flags))(text);
}

/**
 * A piece that every match holds, perhaps in another case: "Score" for `/^Score: \d+/`. It may be
 * empty. Text that cannot be read is ruled out as a match if it certainly lacks this piece.
 */
export function literalOf(name: string | Pattern): string {
  if (typeof name === "string") return name;
  const unescaped = regExpOf(name).source.replace(ESCAPE, ".");
  if (unescaped.includes("|")) return "";
  const pieces = unescaped
    .replace(/[[(].*[\])]/s, ".")
    .replace(/.(?:[?*]|\{.*?\})/gsu, ".")
    .split(/[.^$+?]/);
  return pieces
    .reduce((longest, piece) => (piece.length > longest.length ? piece : longest))
    .trim();
}
