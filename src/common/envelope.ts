import { CommandError, isCommandError, messageOf } from "../protocol/command-error.ts";
import { type Envelope, type Failure, failure, type RequestOptions } from "../protocol/envelope.ts";

interface Execution {
  command: string | null;
  /** Null for a request that was refused before it ran. */
  executionTimeMs: number | null;
}

/** Gives a lean envelope the form that the request asked for. */
export function shapeEnvelope(
  lean: Envelope,
  options: RequestOptions,
  execution: Execution,
): Envelope {
  const envelope = applyOmitNulls(lean, options);
  if (options.verbose !== true) return envelope;
  const nulls = { error: null, errorCode: null, errorDetails: null };
  const executedAt = new Date().toISOString();
  // The types describe the lean form, in which a field is absent where here it is null.
  return Object.assign({ success: lean.success }, nulls, envelope, execution, { executedAt });
}

export function applyOmitNulls(lean: Envelope, { omitNulls }: RequestOptions): Envelope {
  return omitNulls === true && lean.success ? { ...lean, result: withoutNulls(lean.result) } : lean;
}

/** Drops null keys at any depth. Array items stay, since their positions mean something. */
export function withoutNulls(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutNulls);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(
    Object.entries(value)
      .filter(([, item]) => item !== null)
      .map(([key, item]) => [key, withoutNulls(item)]),
  );
}

/** Runs `work` and gives its result or its failure as data, which survives any channel. */
export async function settle<Result>(
  work: () => Result | Promise<Result>,
): Promise<Envelope<Result>> {
  try {
    return { success: true, result: await work() };
  } catch (thrown) {
    return failureOf(thrown);
  }
}

export function failureOf(thrown: unknown): Failure {
  return isCommandError(thrown)
    ? failure(thrown.errorCode, thrown.message, thrown.details)
    : failure("command_failed", messageOf(thrown));
}

/** The inverse of `settle`. */
export function unwrap<Result>(envelope: Envelope<Result>): Result {
  if (envelope.success) return envelope.result;
  const message = [envelope.error, ...(envelope.warnings ?? [])].join("\nWarning: ");
  const error = new CommandError(envelope.errorCode, message, envelope.details);
  if (envelope.errorDetails) error.cause = envelope.errorDetails;
  if (envelope.gameErrors) error.gameErrors = envelope.gameErrors;
  throw error;
}

/** For a call that reloads the page, which may be gone before its answer is. */
export function unlessReloaded(reply: Envelope): unknown {
  return !reply.success && reply.errorCode === "page_reloaded" ? undefined : unwrap(reply);
}
