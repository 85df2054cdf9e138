import { CommandError } from "../../protocol/command-error.ts";

/** Something is not there, or cannot be compared, yet. `tolerate_missing` retries only these. */
export class NotYetError extends CommandError {}

/** It passes for an error without being made as one, which would take a stack trace. */
class NotFound {
  readonly name = "CommandError";
  readonly errorCode = "not_found";
  readonly #explain: () => string;
  #message: string | undefined;

  constructor(explain: () => string) {
    this.#explain = explain;
  }

  get message(): string {
    this.#message ??= this.#explain();
    return this.#message;
  }
}
Object.setPrototypeOf(NotFound.prototype, NotYetError.prototype);

/** A wait may meet this on every frame and show it once, so it is worded only when it is read. */
export function notFound(explain: () => string): NotYetError {
  return new NotFound(explain) as unknown as NotYetError;
}

/** Lookups return their failure, since a throw on every frame costs more than the lookup does. */
export function orThrow<Value>(outcome: Value | NotYetError): Value {
  if (outcome instanceof NotYetError) throw outcome;
  return outcome;
}
