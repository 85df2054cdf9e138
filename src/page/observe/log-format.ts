import type { LogEntry } from "../../protocol/console-log.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { headedStack } from "../../util/stack.ts";
import { clip } from "../../util/text.ts";
import { classNameOf, inherits, peek, peekText } from "./inspection.ts";
import { LogJson } from "./log-json.ts";

const MOST_CAUSES = 5;

type Line = Pick<LogEntry, "message" | "stack">;

/**
 * A console call's arguments as one line, with `%s` and its kin filled in as devtools does. It runs
 * none of the game's code, and never throws.
 */
export function formatLine(values: unknown[]): Line {
  try {
    return lineOf(values);
  } catch {
    return { message: "[Unreadable]" };
  }
}

function lineOf(values: unknown[]): Line {
  const [first, ...rest] = values;
  const fill = (mark: string): string => {
    if (mark === "%%") return "%";
    if (rest.length === 0) return mark;
    const value = rest.shift();
    if (mark === "%c") return "";
    if (mark === "%f") return String(Number.parseFloat(textOf(value)));
    return /[di]/.test(mark) ? String(Number.parseInt(textOf(value), 10)) : textOf(value);
  };
  const isTemplate = typeof first === "string" && rest.length > 0;
  let message = isTemplate ? first.replace(/%[sdifoOc%]/g, fill) : "";
  if (!isTemplate && values.length > 0) message = textOf(first);
  for (const value of rest)
    if (message.length <= LIMITS.consoleTextLength) message += ` ${textOf(value)}`;
  const error = values.find((value): value is object => inherits(value, Error));
  return {
    message: clip(message, LIMITS.consoleTextLength),
    ...(error && { stack: clip(traceOf(error), LIMITS.consoleTextLength) }),
  };
}

function textOf(value: unknown): string {
  if (Object(value) !== value) return String(value);
  const object = value as object;
  if (inherits(object, Error)) {
    return `${peekText(object, "name") ?? classNameOf(object)}: ${textOf(peek(object, "message"))}`;
  }
  const plain = new LogJson(LIMITS.consoleObjectLength).flatten(object);
  return typeof plain === "string" ? plain : JSON.stringify(plain);
}

/** An error's stack, then those of its causes. */
function traceOf(error: unknown, causesLeft = MOST_CAUSES): string {
  if (!inherits(error, Error)) return textOf(error);
  const trace = headedStack(textOf(error), peekText(error as object, "stack"));
  const cause = peek(error as object, "cause");
  if (cause === undefined || causesLeft === 0) return trace;
  return `${trace}\nCaused by: ${traceOf(cause, causesLeft - 1)}`;
}
