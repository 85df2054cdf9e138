import type { CommandContext } from "../../protocol/command.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { Progress } from "../../protocol/status.ts";
import { clip } from "../../util/text.ts";
import { realNow } from "../platform/natives.ts";

const PROGRESS_INTERVAL_MS = 50;

/** The context of one running command. */
export class Invocation implements CommandContext {
  readonly warnings: string[] = [];
  readonly #report: (progress: Progress) => void;
  /** Made on first use: most commands never look at their signal. */
  #controller: AbortController | undefined;
  #latest: Progress = {};
  #reportedAt = -Infinity;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(report: (progress: Progress) => void) {
    this.#report = report;
  }

  get signal(): AbortSignal {
    this.#controller ??= new AbortController();
    return this.#controller.signal;
  }

  /** Cheap enough to call on every frame: reports are thinned out, and the last one is kept. */
  readonly progress = (progress: Progress): void => {
    this.#latest = progress;
    if (realNow() - this.#reportedAt >= PROGRESS_INTERVAL_MS) this.#sendProgress();
    else this.#timer ??= setTimeout(() => this.#sendProgress(), PROGRESS_INTERVAL_MS);
  };

  readonly warn = (message: string): void => {
    const text = clip(String(message), LIMITS.warningLength);
    if (this.warnings.length < LIMITS.warnings && !this.warnings.includes(text)) {
      this.warnings.push(text);
    }
  };

  abort(): void {
    this.#controller ??= new AbortController();
    this.#controller.abort();
  }

  close(): void {
    if (this.#timer !== undefined) this.#sendProgress();
  }

  #sendProgress(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#reportedAt = realNow();
    const { title, info, current, total } = this.#latest;
    const text = (value?: string): string | undefined =>
      value && clip(String(value), LIMITS.warningLength);
    const count = (value?: number): number | undefined =>
      value === undefined ? value : Number(value);
    this.#report({
      title: text(title),
      info: text(info),
      current: count(current),
      total: count(total),
    });
  }
}
