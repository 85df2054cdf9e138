import { ConsoleLog } from "../../common/console-log.ts";
import {
  LOG_LEVELS,
  type LogEntry,
  type LogLevel,
  type LogNews,
} from "../../protocol/console-log.ts";
import { PULSE_MS } from "../../protocol/wire.ts";
import type { Signal } from "../../util/signal.ts";
import type { Frames } from "../clock/frames.ts";
import { realNow } from "../platform/natives.ts";
import type { Scene } from "../scene/scene.ts";
import { formatLine } from "./log-format.ts";

// The game may hang right after any line, so each is sent to the worker as it is logged. A level that
// floods for long runs out of this allowance, and its lines then go in bulk, once a pulse.
const BURST_LINES = 10_000;
const LINES_PER_PULSE = 100;

/** The way to the worker's copy of the log. */
interface LogLink {
  readonly pageId: string;
  logged(news: LogNews): void;
}

/** Records what the page logs and throws, and keeps the worker's copy up to date. */
export class LogRecorder {
  readonly log: ConsoleLog;
  readonly #link: LogLink;
  readonly #frames: Frames;
  readonly #scene: Scene;
  readonly #spent = new Map<LogLevel, number>();
  #sentSeq: number;
  #sentAt = 0;
  #recording = false;

  constructor(
    link: LogLink,
    { frames, scene, pulsed }: { frames: Frames; scene: Scene; pulsed: Signal },
  ) {
    this.#link = link;
    this.#frames = frames;
    this.#scene = scene;
    this.log = new ConsoleLog(link.pageId);
    this.#sentSeq = this.log.cursor;
    this.#listen();
    pulsed.on(() => {
      for (const [level, spent] of this.#spent) {
        this.#spent.set(level, Math.max(spent - LINES_PER_PULSE, 0));
      }
      this.#catchUp();
    });
  }

  clear(): number {
    this.#catchUp();
    this.#link.logged({ cleared: true });
    return this.log.clear();
  }

  #listen(): void {
    for (const level of LOG_LEVELS)
      this.#tap(level, (values) => this.#record(level, "console", values));
    for (const name of ["trace", "table", "dir"] as const) {
      this.#tap(name, (values) => this.#record("log", "console", values));
    }
    this.#tap("assert", ([holds, ...values]) => {
      if (!holds) this.#record("error", "console", ["Assertion failed:", ...values]);
    });
    addEventListener("error", ({ error, message }) =>
      this.#record("error", "uncaught", [error ?? message]),
    );
    addEventListener("unhandledrejection", ({ reason }) =>
      this.#record("error", "rejection", [reason]),
    );
  }

  #tap(
    name: LogLevel | "trace" | "table" | "dir" | "assert",
    listener: (values: unknown[]) => void,
  ): void {
    const original = console[name];
    console[name] = (...values: unknown[]): void => {
      listener(values);
      Reflect.apply(original, console, values);
    };
  }

  #record(level: LogLevel, source: LogEntry["source"], values: unknown[]): void {
    // Reading a logged object runs its getters, which may log.
    if (this.#recording) return;
    const frame = this.#frames.count;
    this.log.add({ seq: this.log.cursor + 1, frame, level, source, ...this.#format(values) });
    const spent = this.#spent.get(level) ?? 0;
    if (spent < BURST_LINES) this.#spent.set(level, spent + 1);
    // No pulse reaches a page that logs in an endless loop.
    if (spent < BURST_LINES || realNow() - this.#sentAt > PULSE_MS) this.#catchUp();
  }

  /** Logging must not throw in the game, whatever it is given. */
  #format(values: unknown[]): ReturnType<typeof formatLine> {
    this.#recording = true;
    try {
      return formatLine(values, this.#scene);
    } catch {
      return { message: "[Unreadable]" };
    } finally {
      this.#recording = false;
    }
  }

  #catchUp(): void {
    if (this.#sentSeq === this.log.cursor) return;
    this.#link.logged({ entries: this.log.after(this.#sentSeq) });
    this.#sentSeq = this.log.cursor;
    this.#sentAt = realNow();
  }
}
