import { CommandError } from "../../protocol/command-error.ts";

/** Something is not there, or cannot be compared, yet. `tolerate_missing` retries only these. */
export class NotYetError extends CommandError {}

/**
 * A wait may meet a missing object on every frame, and reports it once. So this error is worked out
 * only when it is read, and is not constructed as an `Error`, which would take a stack trace.
 */
class NotFound {
  readonly name = "CommandError";
  readonly #explain: () => string;
  readonly #whyBlind: (() => string | undefined) | undefined;
  #message: string | undefined;

  constructor(explain: () => string, whyBlind?: () => string | undefined) {
    this.#explain = explain;
    this.#whyBlind = whyBlind;
  }

  get errorCode(): string {
    return this.#whyBlind?.() ? "unsupported" : "not_found";
  }

  get message(): string {
    this.#message ??= this.#whyBlind?.() ?? this.#explain();
    return this.#message;
  }
}
Object.setPrototypeOf(NotFound.prototype, NotYetError.prototype);

/** If `whyBlind` gives a message, the thing may be there unread, and the error is `unsupported`. */
export function notFound(explain: () => string, whyBlind?: () => string | undefined): NotYetError {
  return new NotFound(explain, whyBlind) as unknown as NotYetError;
}

/** Lookups return their failure, since a throw on every frame costs more than the lookup does. */
export function orThrow<Value>(outcome: Value | NotYetError): Value {
  if (outcome instanceof NotYetError) throw outcome;
  return outcome;
}
