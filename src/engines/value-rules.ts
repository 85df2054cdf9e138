/** The parts from which each adapter says what its engine's own members take. */
import type { ValueRule } from "../page/scene/capabilities.ts";

export type Rules = Record<string, ValueRule>;

export const FINITE: ValueRule = { expected: "a finite number", accepts: Number.isFinite };
export const TEXT: ValueRule = {
  expected: "a text",
  accepts: (value) => typeof value === "string",
};

export function oneOf(list: string): ValueRule {
  const names = list.split(/\s+/);
  return {
    expected: `one of ${names.join(", ")}`,
    accepts: (value) => names.includes(value as string),
  };
}

export function between(min: number, max: number): ValueRule {
  return {
    expected: `a number from ${min} to ${max}`,
    accepts: (value) => typeof value === "number" && value >= min && value <= max,
  };
}

export function wholeUpTo(max: number, expected = `a whole number from 0 to ${max}`): ValueRule {
  return {
    expected,
    accepts: (value) => Number.isInteger(value) && between(0, max).accepts(value),
  };
}

/** JSON cannot make an instance of one of an engine's classes, so such a member can only be cleared. */
export function clearable(holds: string): ValueRule {
  return {
    expected: `null, or ${holds} from code, as with eval`,
    accepts: (value) => value === null,
  };
}

/** For a member deep inside one of the engine's objects, of which only its present value is known. */
export function sameKindAs(held: unknown, engine: string): ValueRule | undefined {
  if (held === null) return clearable(`an object of ${engine}'s`);
  if (typeof held === "number") return FINITE;
  if (Array.isArray(held)) return undefined;
  return {
    expected:
      typeof held === "object" ? "an object of new values for its members" : `a ${typeof held}`,
    accepts: (value) => typeof value !== "object",
  };
}
