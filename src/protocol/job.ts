import type { Problem } from "./envelope.ts";
import type { GameError } from "./game-error.ts";

export type JobState = "queued" | "running" | "completed" | "failed" | "canceled";

/** The result of a request with `job: true`. */
export interface JobTicket {
  jobId: string;
  state: JobState;
}

export interface ProgressReport {
  title: string | null;
  info: string | null;
  current: number | null;
  total: number | null;
  /** From 0 to 100. Null without `current` and `total`. */
  pct: number | null;
}

export interface Job extends JobTicket {
  command: string;
  /** For a canceled job, what its handler returned once it was told to stop. */
  result: unknown;
  error: string | null;
  errorCode: string | null;
  errorDetails: string | null;
  details: unknown;
  argProblems?: Problem[];
  progress: ProgressReport | null;
  submittedAt: string;
  finishedAt: string | null;
  executionTimeMs: number | null;
  warnings?: string[];
  gameErrors?: GameError[];
}

export interface ProgressReply {
  /** A command is running, whether or not it reports. */
  active: boolean;
  command: string | null;
  progress: ProgressReport | null;
  warnings?: string[];
}

export interface ReadOptions {
  /** True or "true" drops null keys. Anything but true or false keeps them and adds a warning. */
  omit_nulls?: boolean | string;
}
