import {
  type ConsolePage,
  type ConsoleQuery,
  type LogEntry,
  SEVERITY,
} from "../protocol/console-log.ts";
import { LIMITS } from "../protocol/limits.ts";

/** The latest lines. The page owns one, and the worker answers from its copy during a stall. */
export class ConsoleLog {
  cursor: number;
  /** Trimmed in bulk, so it holds up to twice what is kept. */
  #entries: LogEntry[] = [];
  /** The errors once more, so that no flood of lesser lines pushes one out. */
  #errors: LogEntry[] = [];
  #clearedAt: number;

  /** Numbering from the page's random id keeps a cursor of another page load out of this one's range. */
  constructor(pageId: string) {
    this.cursor = this.#clearedAt = Number(pageId);
  }

  add(entry: LogEntry): void {
    this.cursor = entry.seq;
    if (this.#entries.push(entry) >= 2 * LIMITS.consoleEntries) this.#entries = this.after(0);
    if (entry.level === "error" && this.#errors.push(entry) > LIMITS.consoleEntries)
      this.#errors.shift();
  }

  /** Returns how many entries it held. */
  clear(): number {
    const { length } = this.after(0);
    this.#entries = [];
    this.#errors = [];
    this.#clearedAt = this.cursor;
    return length;
  }

  after(seq: number): LogEntry[] {
    const count = Math.min(this.cursor - seq, LIMITS.consoleEntries);
    return count > 0 ? this.#entries.slice(-count) : [];
  }

  read({ tail, level = "debug", since = 0 }: ConsoleQuery): ConsolePage {
    // A cursor from before a reload would otherwise hide the new page's lines.
    const start = Math.max(since > this.cursor ? 0 : since, this.#clearedAt);
    const held = this.after(start);
    const matching = (level === "error" ? this.#errors : held).filter(
      (entry) => entry.seq > start && SEVERITY[entry.level] >= SEVERITY[level],
    );
    const omitted = Math.max(matching.length - tail, 0);
    const dropped = this.cursor - start - held.length;
    return { entries: matching.slice(omitted), cursor: this.cursor, omitted, dropped };
  }
}
