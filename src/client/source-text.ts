import { CommandError } from "../protocol/command-error.ts";
import { LIMITS } from "../protocol/limits.ts";

/** JavaScript that makes a copy of the value. JSON would lose `undefined`, NaN and dates. */
export function sourceOf(value: unknown, depth = 0): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "bigint") return `${value}n`;
  if (value instanceof Date) return `new Date(${value.getTime()})`;
  if (value instanceof RegExp || (Object(value) !== value && typeof value !== "symbol"))
    return String(value);
  const isData = /^\[object (Array|Object)\]$/.test(Object.prototype.toString.call(value));
  if (!isData || depth > LIMITS.requestDepth) {
    const message = `The argument of evaluate takes primitives, dates, patterns, lists and plain objects, up to ${LIMITS.requestDepth} levels deep.`;
    throw new CommandError("invalid_request", message);
  }
  if (Array.isArray(value)) return `[${Array.from(value, (item) => sourceOf(item, depth + 1))}]`;
  const entries = Object.entries(value as object);
  return `{${entries.map(([key, item]) => `[${JSON.stringify(key)}]:${sourceOf(item, depth + 1)}`)}}`;
}
