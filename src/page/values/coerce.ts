import type { Operand } from "../../protocol/commands/condition.ts";
import { composed, matchName, quote, suggest } from "../../util/text.ts";
import { NotYetError } from "../scene/lookup-error.ts";
import type { Reading } from "./members.ts";

/** The operand as a value of the member's type. Null stays null, and anything goes with null. */
export function coerce(operand: Operand, { value, enumNames }: Reading, member: string): unknown {
  if (operand === null || value === null) return operand;
  const text = String(operand).trim();
  const refuse = (kind: string, advice: string): never => {
    const message = `${member} is ${kind}, and ${quote(operand)} does not fit it. ${advice}`;
    throw new NotYetError("type_mismatch", message);
  };
  if (enumNames) {
    const names = [...enumNames.keys()];
    const named = enumNames.get(matchName(text, names) ?? text);
    const literal =
      typeof value === "number"
        ? toNumber(text)
        : [...enumNames.values()].find(
            (item) => typeof item === "string" && composed(item) === composed(text),
          );
    return named ?? literal ?? refuse("an enum", suggest(text, names));
  }
  switch (typeof value) {
    case "string":
      return String(operand);
    case "number":
      return (
        toNumber(text) ?? refuse("a number", "Give a number; an enum's names need registerEnum.")
      );
    case "bigint":
      return /^-?\d+n?$/.test(text)
        ? BigInt(text.replace("n", ""))
        : refuse("a BigInt", "Give an integer.");
    case "boolean":
      return BOOLEANS.get(text.toLowerCase()) ?? refuse("a boolean", "Give true or false.");
    default:
      return refuse("an object", "Name one of its members.");
  }
}

const BOOLEANS = new Map([
  ["true", true],
  ["1", true],
  ["false", false],
  ["0", false],
]);

/** Undefined for text that is not a number. "NaN" and "Infinity" are numbers. */
export function toNumber(text: string): number | undefined {
  const number = Number(text);
  return text.trim() === "" || (Number.isNaN(number) && text !== "NaN") ? undefined : number;
}

/** A 32-bit float read back from a typed array has noise digits that the wanted number lacks. */
export function isFloat32Of(value: unknown, wanted: unknown): boolean {
  const isFraction = Number.isFinite(value) && !Number.isInteger(value);
  return isFraction && typeof wanted === "number" && value === Math.fround(wanted);
}
