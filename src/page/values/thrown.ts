import { isCommandError } from "../../protocol/command-error.ts";
import { type Failure, failure } from "../../protocol/envelope.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { headedStack } from "../../util/stack.ts";
import { clip } from "../../util/text.ts";
import type { Scene } from "../scene/scene.ts";
import { toPlainJson } from "./plain-json.ts";

const MOST_CAUSES = 5;

/** The failure for whatever a handler threw, with its fields and causes kept. */
export function failureFromThrown(thrown: unknown, scene: Scene): Failure {
  const plain = (value: unknown): unknown =>
    value === undefined ? undefined : toPlainJson(value, scene, LIMITS.detailsLength);
  const message = clip(thrownMessage(thrown, scene), LIMITS.errorLength);
  if (isCommandError(thrown))
    return failure(String(thrown.errorCode), message, plain(thrown.details));
  if (!(thrown instanceof Error)) {
    return failure(
      "command_failed",
      message,
      typeof thrown === "string" ? undefined : plain(thrown),
    );
  }
  const fields = { ...thrown, ...(thrown.cause !== undefined && { cause: thrown.cause }) };
  const details = Object.keys(fields).length > 0 ? plain(fields) : undefined;
  const errorDetails = clip(traceOf(thrown, scene), LIMITS.errorLength);
  return { ...failure("command_failed", message, details), errorDetails };
}

/** The stack of what was thrown, then those of its causes. */
function traceOf(thrown: unknown, scene: Scene, causesLeft = MOST_CAUSES): string {
  if (!(thrown instanceof Error)) return thrownMessage(thrown, scene);
  const trace = headedStack(`${thrown.name}: ${thrown.message}`, thrown.stack);
  if (thrown.cause === undefined || causesLeft === 0) return trace;
  return `${trace}\nCaused by: ${traceOf(thrown.cause, scene, causesLeft - 1)}`;
}

export function thrownMessage(thrown: unknown, scene: Scene): string {
  if (thrown instanceof Error) return String(thrown.message || thrown.name);
  return typeof thrown === "string" ? thrown : JSON.stringify(toPlainJson(thrown, scene, 1000));
}
