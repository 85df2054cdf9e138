import { z } from "zod";
import { lazily } from "./lazily.ts";
import { LIMITS } from "./limits.ts";

const SEVERITY = { debug: 0, log: 1, info: 1, warn: 2, error: 3 };

export type LogLevel = keyof typeof SEVERITY;

export const LOG_LEVELS = Object.keys(SEVERITY) as LogLevel[];

export interface LogEntry {
  /** Counts up by one, from a number that differs for each page load. */
  seq: number;
  /** The frame that was running, or had run last. */
  frame: number;
  level: LogLevel;
  source: "console" | "uncaught" | "rejection";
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
export type LogNews = { entries: LogEntry[] } | { cleared: true };

/** The latest lines. The page owns one, and the worker answers from its copy during a stall. */
export class ConsoleLog {
  cursor: number;
  /** Trimmed in bulk, so it holds up to twice what is kept. */
  #entries: LogEntry[] = [];
  #clearedAt: number;

  /** Numbering from the page's random id keeps a cursor of another page load out of this one's range. */
  constructor(pageId: string) {
    this.cursor = this.#clearedAt = Number(pageId);
  }

  add(entry: LogEntry): void {
    this.cursor = entry.seq;
    if (this.#entries.push(entry) >= 2 * LIMITS.consoleEntries) this.#entries = this.after(0);
  }

  /** Returns how many entries it held. */
  clear(): number {
    const { length } = this.after(0);
    this.#entries = [];
    this.#clearedAt = this.cursor;
    return length;
  }

  after(seq: number): LogEntry[] {
    const count = Math.min(this.cursor - seq, LIMITS.consoleEntries);
    return count > 0 ? this.#entries.slice(-count) : [];
  }

  read({
    tail,
    level = "debug",
    since = 0,
  }: z.output<ReturnType<typeof consoleQuery>>): ConsolePage {
    // A cursor from before a reload would otherwise hide the new page's lines.
    const start = Math.max(since > this.cursor ? 0 : since, this.#clearedAt);
    const held = this.after(start);
    const matching = held.filter((entry) => SEVERITY[entry.level] >= SEVERITY[level]);
    const omitted = Math.max(matching.length - tail, 0);
    const dropped = this.cursor - start - held.length;
    return { entries: matching.slice(omitted), cursor: this.cursor, omitted, dropped };
  }
}
