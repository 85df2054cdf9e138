/**
 * `eval` takes JavaScript, whose quotes belong to the code. Split as other words are, `"5"===5` would
 * lose them and be true. So code that is not one quoted word is taken as it was written.
 */
import { type Token, tokenize } from "../util/tokenizer.ts";

const FLAG = /^--[a-z]/i;
const QUOTATION = /\\.|'[^']*'|"(?:\\.|[^"\\])*"/gs;
const LIKE_A_TARGET = /^[\d/{]/;

/** The words after `eval`, with all of its code as one. */
export function codeWords(line: string): string[] {
  const tokens = tokenize(line).tokens.slice(1);
  const words = tokens.map(({ text }) => text);
  const written = (first: Token, last = first): string => line.slice(first.start, last.end);

  let start = 0;
  while (FLAG.test(words[start] ?? "")) start += words[start]?.includes("=") ? 1 : 2;
  const flag = tokens.findIndex((token, at) => at > start && FLAG.test(written(token)));
  const code = tokens.slice(start, flag < 0 ? undefined : flag);
  const [first, second] = code;
  if (!first || words.includes("--")) return words;

  const bare = written(first).replace(QUOTATION, "");
  const hasTarget = code.length === 2 && (bare === "" || LIKE_A_TARGET.test(second?.text ?? ""));
  const count = hasTarget ? 1 : code.length;
  const isOneWord = count === 1 && (bare === "" || !/['"]/.test(written(first)));
  return isOneWord ? words : words.toSpliced(start, count, written(first, code[count - 1]));
}
