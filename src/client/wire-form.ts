import { CommandError, isCommandError, messageOf } from "../protocol/command-error.ts";
import type { Pattern } from "../protocol/commands/target.ts";
import type { CommandRequest } from "../protocol/envelope.ts";
import { LIMITS } from "../protocol/limits.ts";

const PATTERN_KEYS = new Set(["text", "label", "texture"]);

/** A copy of the request as plain JSON. Throws if it has no such form, or is over a limit. */
export function wireForm(request: CommandRequest): CommandRequest {
  const json = stringify(request);
  const mayBeLarge = json.length * 3 > LIMITS.requestBytes;
  if (mayBeLarge && new TextEncoder().encode(json).length > LIMITS.requestBytes) {
    const message = `The request is over the limit of ${LIMITS.requestBytes} bytes (1 MiB). Split it up.`;
    throw new CommandError("too_large", message);
  }
  return JSON.parse(json);
}

export function patternJson({ source, flags }: RegExp): Pattern {
  return { pattern: source, ...(flags && { flags }) };
}

function stringify(request: CommandRequest): string {
  const parameters = "parameters" in request ? request.parameters : undefined;
  const depths = new Map<unknown, number>();
  const wheres = new Set<unknown>();
  function replace(this: unknown, key: string, value: unknown): unknown {
    // JSON would turn NaN into null, and a wait would then compare with null.
    if (typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value))) {
      return String(value);
    }
    if (value instanceof RegExp) {
      // A target's texts may hold slashes, so there a pattern has a form of its own.
      const inTarget = wheres.has(this) || (PATTERN_KEYS.has(key) && this !== parameters);
      return inTarget ? patternJson(value) : String(value);
    }
    // The only place for a function is a condition.
    if (typeof value === "function")
      return key === "expression" ? `${value}` : { expression: `${value}` };
    if (typeof value !== "object" || value === null) return value;
    const depth = (depths.get(this) ?? 0) + 1;
    if (depth > LIMITS.requestDepth) {
      throw new CommandError(
        "too_large",
        `The request is nested over the limit of ${LIMITS.requestDepth} levels.`,
      );
    }
    depths.set(value, depth);
    if (key === "where") wheres.add(value);
    return value;
  }
  try {
    return JSON.stringify(request, replace);
  } catch (thrown) {
    if (isCommandError(thrown)) throw thrown;
    throw new CommandError("invalid_request", `The request is not JSON: ${messageOf(thrown)}`);
  }
}
