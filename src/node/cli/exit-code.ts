import type { Failure } from "../../protocol/envelope.ts";

export const EXIT = { ok: 0, failed: 1, usage: 2, unreachable: 3, interrupted: 130 } as const;

const USAGE = ["invalid_usage", "invalid_request", "invalid_parameters", "unknown_command"];
const UNREACHABLE = ["no_host", "no_page", "unknown_page", "ambiguous_page", "host_stopped"];

export function exitCodeOf({ errorCode }: Pick<Failure, "errorCode">): number {
  if (USAGE.includes(errorCode)) return EXIT.usage;
  return UNREACHABLE.includes(errorCode) ? EXIT.unreachable : EXIT.failed;
}
