import type { FromBus } from "../protocol/wire.ts";
import type { RunCopy } from "./run-copy.ts";

export type RunSource = Pick<RunCopy, "soFar" | "updated">;

/** The most that a closed window or a dead renderer takes with it. */
const DELAY_MS = 50;

/** Keeps a Node peer's copy of the run up to date. In a test it all rides along with replies. */
export class RunFeed {
  stop = (): void => {};
  readonly #run: RunSource;
  readonly #send: (messages: FromBus[]) => void;
  readonly #updates: string[] = [];
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(run: RunSource, send: (messages: FromBus[]) => void) {
    this.#run = run;
    this.#send = send;
  }

  start(): void {
    const add = (update: string): void => {
      this.#updates.push(update);
      this.#timer ??= setTimeout(() => this.#send(this.take()), DELAY_MS);
    };
    this.#run.soFar().forEach(add);
    this.stop = this.#run.updated.on(add);
  }

  take(): FromBus[] {
    if (this.#updates.length === 0) return [];
    clearTimeout(this.#timer);
    this.#timer = undefined;
    return [{ type: "recorded", updates: this.#updates.splice(0) }];
  }
}
