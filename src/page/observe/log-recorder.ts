import { ConsoleLog } from "../../common/console-log.ts";
import {
  LOG_LEVELS,
  type LogEntry,
  type LogLevel,
  type LogUpdate,
} from "../../protocol/console-log.ts";
import { PULSE_MS } from "../../protocol/wire.ts";
import type { Signal } from "../../util/signal.ts";
import type { Frames } from "../clock/frames.ts";
import { realNow } from "../platform/natives.ts";
import { around } from "../platform/patch.ts";
import type { GameErrors } from "./game-errors.ts";
import { trackProxies } from "./inspection.ts";
import { formatLine } from "./log-format.ts";

// The game may hang right after any line, so each is sent to the worker as it is logged. A level that
// floods for long runs out of this allowance, and its lines then go in bulk, once a pulse.
const BURST_LINES = 10_000;
const LINES_PER_PULSE = 100;

/** The way to the worker's copy of the log. */
interface LogLink {
  readonly pageId: string;
  logged(news: LogUpdate): void;
}

/** Records what the page logs and throws, and keeps the worker's copy up to date. */
export class LogRecorder {
  readonly log: ConsoleLog;
  readonly #link: LogLink;
  readonly #frames: Frames;
  readonly #spent = new Map<LogLevel, number>();
  #sentSeq: number;
  #sentAt = 0;

  constructor(
    link: LogLink,
    { frames, gameErrors, pulsed }: { frames: Frames; gameErrors: GameErrors; pulsed: Signal },
  ) {
    this.#link = link;
    this.#frames = frames;
    this.log = new ConsoleLog(link.pageId);
    this.#sentSeq = this.log.cursor;
    trackProxies();
    this.#listen();
    gameErrors.thrown.on(({ count: _, ...error }) => this.#record({ ...error, level: "error" }));
    pulsed.on(() => {
      for (const [level, spent] of this.#spent) {
        this.#spent.set(level, Math.max(spent - LINES_PER_PULSE, 0));
      }
      this.#catchUp();
    });
  }

  addDialog(level: LogLevel, message: string): void {
    this.#record({ frame: this.#frames.count, level, source: "dialog", message });
  }

  clear(): number {
    this.#catchUp();
    this.#link.logged({ cleared: true });
    return this.log.clear();
  }

  #listen(): void {
    for (const level of LOG_LEVELS) this.#tap(level, (values) => this.#print(level, values));
    for (const name of ["trace", "table", "dir"] as const) {
      this.#tap(name, (values) => this.#print("log", values));
    }
    this.#tap("assert", ([holds, ...values]) => {
      if (!holds) this.#print("error", ["Assertion failed:", ...values]);
    });
  }

  #tap(
    name: LogLevel | "trace" | "table" | "dir" | "assert",
    listener: (values: unknown[]) => void,
  ): void {
    around(globalThis.console, name, (call, _, values) => {
      listener(values);
      return call();
    });
  }

  #print(level: LogLevel, values: unknown[]): void {
    this.#record({ frame: this.#frames.count, level, source: "console", ...formatLine(values) });
  }

  #record(entry: Omit<LogEntry, "seq">): void {
    const { level } = entry;
    this.log.add({ seq: this.log.cursor + 1, ...entry });
    const spent = this.#spent.get(level) ?? 0;
    if (spent < BURST_LINES) this.#spent.set(level, spent + 1);
    // No pulse reaches a page that logs in an endless loop.
    if (spent < BURST_LINES || realNow() - this.#sentAt > PULSE_MS) this.#catchUp();
  }

  #catchUp(): void {
    if (this.#sentSeq === this.log.cursor) return;
    this.#link.logged({ entries: this.log.after(this.#sentSeq) });
    this.#sentSeq = this.log.cursor;
    this.#sentAt = realNow();
  }
}
