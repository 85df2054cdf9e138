import fc from "fast-check";
import { expect, test } from "vitest";
import { joinArgv, tokenize } from "./tokenizer.ts";

const words = (line) => tokenize(line).tokens.map(({ text }) => text);
const awkward = fc.constantFrom(..." \t\r\n'\"\\#$`-=a", "\\\n", "é", "😀", "\uFEFF");
const text = fc.oneof(fc.string({ unit: awkward }), fc.string({ unit: "binary" }));
const settings = { seed: 1, numRuns: 500 };

test.each([
  ["a  b\tc\n", ["a", "b", "c"]],
  [
    String.raw`'a\b "c"' "d \"e\" \\ \d" f\ g`,
    [String.raw`a\b "c"`, String.raw`d "e" \ \d`, "f g"],
  ],
  [`a'b c'"d" '' ""`, ["ab cd", "", ""]],
  ["$HOME ~ * `x` a;b", ["$HOME", "~", "*", "`x`", "a;b"]],
  ['a \\\nb \\\r\nc \\ \nd e\\\nf "g\\\r\nh"', ["a", "b", "c", "d", "ef", "gh"]],
  ["# it's a comment\r\n  # another\ntint #f00 \\\n#0f0\n# the end", ["tint", "#f00", "#0f0"]],
])("%j splits into its words", (line, expected) => {
  expect(words(line)).toEqual(expected);
});

test("an unfinished line gives its tokens, their places, and what is open", () => {
  expect(tokenize(`go 'a b`)).toEqual({
    tokens: [
      { text: "go", start: 0, end: 2 },
      { text: "a b", start: 3, end: 7 },
    ],
    open: { mark: "'", at: 3 },
  });
});

test("a quoted argv survives the tokenizer", () => {
  const doubleQuoted = (word) => `"${word.replace(/["\\]/g, "\\$&")}"`;
  const gap = fc.constantFrom(" ", "\t ", " \\\n", " \\\r\n  ");
  fc.assert(
    fc.property(fc.array(text), gap, (argv, between) => {
      expect(words(joinArgv(argv))).toEqual(argv);
      expect(words(argv.map(doubleQuoted).join(between))).toEqual(argv);
    }),
    settings,
  );
});

test("any line splits into tokens that lie in order within it", () => {
  fc.assert(
    fc.property(text, (line) => {
      const places = tokenize(line).tokens.flatMap(({ start, end }) => [start, end]);
      expect([...places, line.length]).toEqual([...places, line.length].sort((a, b) => a - b));
    }),
    settings,
  );
});
