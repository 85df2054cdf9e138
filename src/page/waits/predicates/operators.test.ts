import fc from "fast-check";
import { expect, test } from "vitest";
import { NotYetError } from "../../scene/lookup-error.ts";
import { OPERATORS } from "./operators.ts";

const PHASE = {
  value: 1,
  enumNames: new Map(Object.entries({ Idle: 0, Running: 1, GameOver: 2 })),
};
const COLOUR = { value: "r", enumNames: new Map(Object.entries({ Red: "r", Blue: "b" })) };
const [COMPOSED, DECOMPOSED] = ["caf\u00e9", "cafe\u0301"];

function compare(value, op, operand, baseline = value) {
  const reading = value?.enumNames ? value : { value };
  return OPERATORS[op]({ member: "x", reading, baseline: { value: baseline }, operand });
}

// NaN, Infinity and BigInts cross the wire as text.
test.each([
  [5, "equals", 5, true],
  [5, "equals", " 5 ", true],
  [5, "equals", 6, false],
  [5, "notEquals", 6, true],
  [5, "notEquals", "5", false],
  [5, "greaterThan", 4.5, true],
  [5, "greaterThan", 5, false],
  [5, "lessThan", "6", true],
  [5, "lessThan", 5, false],
  [5, "lessThan", "Infinity", true],
  [Infinity, "equals", 1e300, false],
  [Math.fround(0.9), "equals", 0.9, true],
  [Math.fround(0.9), "notEquals", 0.9, false],
  [Math.fround(0.9), "equals", 0.9000001, false],
  [Math.fround(0.9), "greaterOrEqual", 0.9, true],
  [16777216, "equals", 16777217, false],
  [true, "equals", "TRUE", true],
  [true, "equals", false, false],
  ["Boss Room", "equals", "Boss Room", true],
  ["Boss Room", "equals", "boss room", false],
  ["Boss Room", "contains", "ss R", true],
  ["Boss Room", "contains", "room", false],
  ["Level 12", "matches", "^Level \\d+$", true],
  ["Level 12", "matches", "/^LEVEL/i", true],
  [COMPOSED, "equals", DECOMPOSED, true],
  [COMPOSED, "contains", "e\u0301", true],
  [COMPOSED, "matches", `^${DECOMPOSED}$`, true],
  [DECOMPOSED, "notEquals", COMPOSED, false],
  [DECOMPOSED, "contains", "cafe", false],
  ["90", "equals", 90, true],
  ["90", "greaterThan", "100", false],
  [null, "equals", null, true],
  [null, "equals", 0, false],
  [null, "equals", "NaN", false],
  [5, "notEquals", null, true],
  [[1], "notEquals", null, true],
  [NaN, "equals", "NaN", true],
  [NaN, "lessThan", 1, false],
  [10n ** 20n, "equals", "100000000000000000000", true],
  [10n ** 20n, "greaterThan", 5, true],
  [PHASE, "equals", "running", true],
  [PHASE, "equals", 1, true],
  [PHASE, "lessThan", "game_over", true],
  [COLOUR, "equals", "red", true],
  [COLOUR, "equals", "b", false],
  [5, "changed", null, false],
  [NaN, "changed", null, false],
])("%o %s %o is %s", (value, op, operand, holds) => {
  expect(compare(value, op, operand)).toBe(holds);
});

test.each([
  [5, "notEquals", "many", /is a number, and "many" does not fit/],
  [5, "notEquals", "", /is a number/],
  [5, "equals", true, /is a number/],
  [true, "notEquals", "yes", /Give true or false/],
  [PHASE, "notEquals", "Runing", /Did you mean "Running"\? Valid: Idle, Running, GameOver/],
  [[1], "notEquals", 1, /is an object/],
  [5, "contains", "5", /needs two strings/],
  ["Boss Room", "greaterThan", "A", /cannot be ordered/],
  [null, "greaterThan", 1, /is null, which cannot be ordered/],
])("%o %s %o is neither true nor false", (value, op, operand, message) => {
  expect(() => compare(value, op, operand)).toThrow(message);
  expect(() => compare(value, op, operand)).toThrow(NotYetError);
});

test("the operators agree with JavaScript's on integers, given as numbers or as text", () => {
  const small = fc.integer({ min: -20, max: 20 });
  fc.assert(
    fc.property(small, small, fc.constantFrom(Number, String, BigInt), (a, b, as) => {
      const expected = {
        ...{ equals: a === b, greaterThan: a > b, greaterOrEqual: a >= b },
        ...{ notEquals: a !== b, lessThan: a < b, lessOrEqual: a <= b },
      };
      for (const [op, holds] of Object.entries(expected)) {
        expect([compare(as(a), op, b), compare(as(a), op, `${b}`)], op).toEqual([holds, holds]);
      }
      expect(compare(as(a), "changed", null, as(b))).toBe(a !== b);
    }),
    { seed: 1, numRuns: 300 },
  );
});
