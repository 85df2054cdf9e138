import { z } from "zod";
import { lazily } from "../util/lazily.ts";

export const SEVERITY = { debug: 0, log: 1, info: 1, warn: 2, error: 3 };

export type LogLevel = keyof typeof SEVERITY;

export const LOG_LEVELS = Object.keys(SEVERITY) as LogLevel[];

export interface LogEntry {
  /** Counts up by one, from a number that differs for each page load. */
  seq: number;
  /** The frame that was running, or had run last. */
  frame: number;
  /** As in a `GameError`. */
  earliestFrame?: number;
  level: LogLevel;
  source: "console" | "uncaught" | "rejection" | "dialog";
  message: string;
  stack?: string;
}

export const consoleQuery = lazily(() =>
  z.object({
    tail: z.int().min(0).default(100).describe("How many of the latest matching entries to return"),
    level: z.enum(LOG_LEVELS).optional().describe("The least severe level to include"),
    since: z
      .int()
      .min(0)
      .optional()
      .describe("Only entries after this seq: the last reply's cursor"),
  }),
);

export type ConsoleQuery = z.output<ReturnType<typeof consoleQuery>>;

export interface ConsolePage {
  /** Oldest first. */
  entries: LogEntry[];
  /** The seq of the latest line logged, to pass as `since`. */
  cursor: number;
  /** Matching entries that `tail` left out. */
  omitted: number;
  /** Lines after `since`, of any level, that the log no longer holds. */
  dropped: number;
}

/** What the page tells the worker's copy of the log. */
export type LogUpdate = { entries: LogEntry[] } | { cleared: true };
