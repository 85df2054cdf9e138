import { CommandError } from "../../protocol/command-error.ts";

/** Something is not there, or cannot be compared, yet. `tolerate_missing` retries only these. */
export class NotYetError extends CommandError {}

/** A wait may meet this on every frame and show it once, so it is worded only when it is read. */
export function notFound(explain: () => string): NotYetError {
  let message: string | undefined;
  return Object.create(NotYetError.prototype, {
    name: { value: "CommandError" },
    errorCode: { value: "not_found" },
    message: { get: (): string => (message ??= explain()) },
  });
}

/** Lookups return their failure, since a throw on every frame costs more than the lookup does. */
export function orThrow<Value>(outcome: Value | NotYetError): Value {
  if (outcome instanceof NotYetError) throw outcome;
  return outcome;
}
