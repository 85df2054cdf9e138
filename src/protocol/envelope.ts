import type { GameError } from "./game-error.ts";
import type { Uncontrolled } from "./status.ts";

export interface RequestOptions {
  /** Answers at once with a job id; `job(id)` gives the result later. */
  job?: boolean;
  verbose?: boolean;
  omitNulls?: boolean;
  /** Real milliseconds, queue time included. */
  timeout?: number;
  /** While the game settles, waits for it instead of answering `busy`. */
  whenReady?: boolean;
}

export type CommandRequest = RequestOptions &
  ({ command: string; parameters?: unknown } | { commandLine: string } | { argv: string[] });

/** One thing that is wrong with a command's parameters. */
export interface Problem {
  /** Where in the parameters, such as `on_met.capture.width`. Empty for the top level. */
  path: string;
  message: string;
  /** The valid name that a wrong one is most likely a typo for. */
  nearest?: string;
}

interface EnvelopeMetadata {
  warnings?: string[];
  /** What the game threw, and did not catch, while the command ran. */
  gameErrors?: GameError[];
  /** As in the status. Absent while the list is empty. */
  uncontrolled?: Uncontrolled[];
  command?: string | null;
  executedAt?: string;
  executionTimeMs?: number | null;
}

export interface Success<Result = unknown> extends EnvelopeMetadata {
  success: true;
  result: Result;
}

export interface Failure extends EnvelopeMetadata {
  success: false;
  error: string;
  errorCode: string;
  /** The stack and causes of what a handler threw. */
  errorDetails?: string;
  /** The frame on or after which a handler threw. */
  frame?: number;
  details?: unknown;
  /** Everything that is wrong with a command line or `argv`. */
  argProblems?: Problem[];
  status?: "busy";
  busyReason?: string;
  retryable?: boolean;
}

export type Envelope<Result = unknown> = Success<Result> | Failure;

export function failure(errorCode: string, error: string, details?: unknown): Failure {
  return { success: false, error, errorCode, ...(details !== undefined && { details }) };
}
