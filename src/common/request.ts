import type { CommandRequest } from "../protocol/envelope.ts";
import { looseName } from "../util/text.ts";
import { tokenize } from "../util/tokenizer.ts";

/** The longest delay that `setTimeout` honours. */
export const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;

/** The command that a request names, as it was typed. It never throws, whatever the request. */
export function commandNameOf(request: CommandRequest): string | null {
  const { command, commandLine, argv }: Record<string, unknown> = { ...request };
  const line = typeof commandLine === "string" ? commandLine : "";
  const name = command ?? (Array.isArray(argv) ? argv[0] : tokenize(line).tokens[0]?.text);
  return typeof name === "string" ? name : null;
}

/** Whether losing the page ends this request as an interrupted wait rather than as a failure. */
export function isWaitRequest(request: CommandRequest): boolean {
  const name = looseName(commandNameOf(request) ?? "");
  return request.job !== true && (name === "waitfor" || name === "waitstatus");
}

export function isInputRequest(request: CommandRequest): boolean {
  return /^simulate(key|pointer|gamepad|window)$/.test(looseName(commandNameOf(request) ?? ""));
}
