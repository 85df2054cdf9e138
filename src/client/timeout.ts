import { CommandError } from "../protocol/command-error.ts";
import { LIMITS } from "../protocol/limits.ts";
import { quote } from "../util/text.ts";

export interface TimeoutOption {
  /** Milliseconds to wait, of game time on the stepped clock. 0 is the longest allowed. */
  timeout?: number;
}

/** Turns Playwright's `timeout` into the `timeout_s` that commands take. */
export function inSeconds<Options extends TimeoutOption & { timeout_s?: number }>({
  timeout,
  ...options
}: Options): Omit<Options, "timeout"> {
  if (timeout === undefined) return options;
  if (options.timeout_s !== undefined) {
    throw new CommandError("invalid_parameters", "Give timeout or timeout_s, not both.");
  }
  if (typeof timeout !== "number" || !(timeout >= 0)) {
    const message = `timeout is a number of milliseconds, 0 or more, and got ${quote(timeout)}.`;
    throw new CommandError("invalid_parameters", message);
  }
  const unlimited = timeout === 0 || timeout === Infinity;
  return { ...options, timeout_s: unlimited ? LIMITS.waitTimeoutS.max : timeout / 1000 };
}
