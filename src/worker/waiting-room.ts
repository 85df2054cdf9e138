import { CommandError } from "../protocol/command-error.ts";
import { type Failure, failure } from "../protocol/envelope.ts";
import { LIMITS } from "../protocol/limits.ts";

export interface WaitingRequest {
  /** As the request spelt it. The game may be yet to register it. */
  command: string;
  timeoutMs: number;
  /** Sends the request on, and returns the way to cancel it there. */
  enter(waitedMs: number): (() => void) | undefined;
  refuse(refusal: Failure): void;
}

/** Requests that wait for the game to settle, in the order in which they came. */
export class WaitingRoom {
  readonly #admissions = new Set<() => void>();
  readonly #obstacle: () => string | undefined;

  constructor(obstacle: () => string | undefined) {
    this.#obstacle = obstacle;
  }

  get size(): number {
    return this.#admissions.size;
  }

  /** Returns the way to cancel the request, here or wherever it has gone since. */
  add({ command, timeoutMs, enter, refuse }: WaitingRequest): () => void {
    if (this.#admissions.size >= LIMITS.queuedCommands) {
      const message = `${LIMITS.queuedCommands} commands wait for the game to settle, which is the limit.`;
      throw new CommandError("queue_full", message);
    }
    const since = performance.now();
    const leave = (): void => {
      clearTimeout(timer);
      this.#admissions.delete(admit);
      cancel = undefined;
    };
    const giveUp = (errorCode: string, what: string): void => {
      leave();
      const error = `${command} ${what} and never ran. ${this.#obstacle()}`;
      refuse(failure(errorCode, error, { started: false }));
    };
    const admit = (): void => {
      leave();
      cancel = enter(performance.now() - since);
    };
    let cancel: (() => void) | undefined = () => giveUp("canceled", "was canceled");
    const timer = setTimeout(() => giveUp("timeout", `timed out after ${timeoutMs} ms`), timeoutMs);
    this.#admissions.add(admit);
    return () => cancel?.();
  }

  open(): void {
    for (const admit of [...this.#admissions]) admit();
  }
}
