import fc from "fast-check";
import { expect, test } from "vitest";
import { literalOf } from "./patterns.ts";

test.each([
  [/^Score: \d+$/, "Score:"],
  [/Lives?/, "Live"],
  [/win|lose/, ""],
  [/(?!Best )Time left/, "Time left"],
  [/\x41\u0042{2}go/, "go"],
])("every match of %s holds %j", (pattern, literal) => {
  expect(literalOf(pattern)).toBe(literal);
});

test("no match of any pattern lacks its literal piece", () => {
  const atom = fc.constantFrom(
    "a",
    "b",
    "ab",
    ".",
    "\\w",
    "\\x61",
    "[ab]",
    "[^(]",
    "(a)",
    "(?!b)",
    "(a|b)",
    "(b[a]b)",
  );
  const piece = fc
    .tuple(atom, fc.constantFrom("", "", "?", "*", "+", "{0,2}", "+?", "|"))
    .map((parts) => parts.join(""));
  const text = fc.string({ unit: fc.constantFrom("a", "b", "c"), maxLength: 6 });
  const property = fc.property(
    fc.string({ unit: piece, minLength: 1, maxLength: 4 }),
    text,
    (source, shown) => {
      const pattern = new RegExp(source);
      if (pattern.test(shown)) expect(shown).toContain(literalOf(pattern));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 3000 });
});
