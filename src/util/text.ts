import { distance } from "fastest-levenshtein";

const LISTED_CHOICES = 40;
const QUOTED_LENGTH = 80;

/** Unicode spells `é` as one character or as two, and a file's name or a paste may bring either. */
export function composed(text: string): string {
  // Nothing below the combining marks changes, and the test is far cheaper than the conversion.
  return /[\u0300-\uffff]/.test(text) ? text.normalize() : text;
}

/** On one line, with single spaces. */
export function tidyText(text: string | null | undefined): string {
  return (text ?? "").trim().replace(/\s+/g, " ");
}

/** The form in which names are compared: letter case, spaces, `-` and `_` do not count. */
export function looseName(name: string): string {
  return composed(name)
    .toLowerCase()
    .replace(/[\s_-]/g, "");
}

/** The choice that `name` spells, exactly or loosely. Undefined if none does, or several. */
export function matchName(name: string, choices: readonly string[]): string | undefined {
  if (choices.includes(name)) return name;
  const loose = looseName(name);
  const matches = choices.filter((choice) => looseName(choice) === loose);
  return matches.length === 1 ? matches[0] : undefined;
}

/** Whether `word` is one of those that make up a name, as `pause` is of `editor_pause`. */
export function hasWord(name: string, word: string): boolean {
  return name.split("_").includes(word.toLowerCase());
}

/** The choice that `name` is most likely a typo for. */
export function nearestName(name: string, choices: readonly string[]): string | undefined {
  const loose = looseName(name.slice(0, QUOTED_LENGTH));
  let nearest: string | undefined;
  let least = Math.max(2, loose.length / 2);
  for (const choice of choices) {
    const other = looseName(choice);
    const isPart = loose.length > 2 && (other.startsWith(loose) || hasWord(choice, loose));
    const edits = Math.min(isPart ? 1.5 : Infinity, distance(loose, other));
    if (edits < least && edits < loose.length) [nearest, least] = [choice, edits];
  }
  return nearest;
}

/** The end of an error about an unknown name: the likely typo, then what is valid. */
export function suggest(name: string, choices: readonly string[], label = "Valid"): string {
  const nearest = nearestName(name, choices);
  return `${nearest === undefined ? "" : `${didYouMean(nearest)} `}${listChoices(choices, label)}`;
}

export function didYouMean(name: string): string {
  return `Did you mean ${quote(name)}?`;
}

export function listChoices(choices: readonly string[], label = "Valid"): string {
  const listed = choices.slice(0, LISTED_CHOICES).map((choice) => clip(choice, QUOTED_LENGTH));
  const unlisted = choices.length - listed.length;
  return `${label}: ${listed.join(", ") || "none"}${unlisted > 0 ? ` and ${unlisted} more` : ""}.`;
}

/** A value as it appears in a message, short however large the value is. */
export function quote(value: unknown): string {
  return clip(JSON.stringify(value) ?? "undefined", QUOTED_LENGTH);
}

export function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}

/** A pattern's source that matches just this text. */
export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
