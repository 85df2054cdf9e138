import { type Op, type Operand, patternOf } from "../../../protocol/commands/condition.ts";
import { composed, quote } from "../../../util/text.ts";
import { NotYetError } from "../../scene/lookup-error.ts";
import { typedText } from "../../scene/plain-text.ts";
import { coerce, isFloat32Of, toNumber } from "../../values/coerce.ts";
import type { Reading } from "../../values/members.ts";

export interface Comparison {
  member: string;
  reading: Reading;
  /** The first reading of the wait. */
  baseline: Reading;
  operand: Operand;
}

/** Each throws `NotYetError` if the member's value cannot be compared in that way. */
export const OPERATORS: Record<Op, (comparison: Comparison) => boolean> = {
  equals,
  notEquals: (comparison) => !equals(comparison),
  greaterThan: (comparison) => order(comparison) > 0,
  lessThan: (comparison) => order(comparison) < 0,
  greaterOrEqual: (comparison) => order(comparison) > 0 || equalsAsNumber(comparison),
  lessOrEqual: (comparison) => order(comparison) < 0 || equalsAsNumber(comparison),
  matches: (comparison) => {
    const [pattern, text] = [patternOf(comparison.operand), textOf(comparison)];
    return [text, comparable(text, comparison.reading)].some((form) => form.search(pattern) >= 0);
  },
  contains: (comparison) =>
    comparable(textOf(comparison), comparison.reading).includes(
      comparable(String(comparison.operand), comparison.reading),
    ),
  changed: ({ reading, baseline }) => !same(reading.value, baseline.value),
};

function equals({ member, reading, operand }: Comparison): boolean {
  const { value } = reading;
  const wanted = coerce(operand, reading, member);
  if (same(value, wanted)) return true;
  if (typeof value === "string" && typeof wanted === "string")
    return comparable(value, reading) === comparable(wanted, reading);
  return isFloat32Of(value, wanted);
}

/** Text on the screen is compared as a person would type it, and any other string as it is. */
function comparable(text: string, { shownText }: Reading): string {
  return shownText === undefined ? composed(text) : typedText(text);
}

function same(a: unknown, b: unknown): boolean {
  return a === b || Object.is(a, b);
}

/** Positive if the member is the greater, negative if the lesser, and 0 otherwise. */
function order(comparison: Comparison): number {
  const { member, reading, operand } = numeric(comparison);
  const [value, wanted] = [reading.value, coerce(operand, reading, member)] as [number, number];
  return Number(value > wanted) - Number(value < wanted);
}

function equalsAsNumber(comparison: Comparison): boolean {
  return equals(numeric(comparison));
}

/** Text is ordered only as a number, as a score label is: in letter order "90" comes after "100". */
function numeric(comparison: Comparison): Comparison {
  const { member, reading, operand } = comparison;
  const value = typeof reading.value === "string" ? toNumber(reading.value) : reading.value;
  if ((typeof value !== "number" && typeof value !== "bigint") || operand === null) {
    throw cannotCompare(member, reading, `ordered against ${quote(operand)}`);
  }
  return { ...comparison, reading: { ...reading, value } };
}

function textOf({ member, reading, operand }: Comparison): string {
  if (typeof reading.value === "string" && operand !== null) return composed(reading.value);
  throw cannotCompare(member, reading, `searched for ${quote(operand)}: that needs two strings`);
}

function cannotCompare(member: string, { value }: Reading, action: string): NotYetError {
  const kind =
    value === null || typeof value === "string" ? quote(value) : `of type ${typeof value}`;
  return new NotYetError("type_mismatch", `${member} is ${kind}, which cannot be ${action}.`);
}
