import { START_PATIENCE } from "../clock/sources/workers/wire.ts";
import { onAwait } from "../platform/awaits.ts";

/**
 * Some work cannot be seen to begin or end: `import()` above all, also WebGPU and the file system. So
 * while a worker owes an answer and its code is still awaiting something, it is taken to be at work.
 * If that turns out wrong, as when it awaits the next message, the guess is not made again.
 */
export class UnseenWork {
  readonly #timeoutMs: number;
  readonly #awaited = new Set<object>();
  readonly #ours = new WeakSet<object>();
  #owed = 0;
  #patienceMs = 0;
  #starting = true;
  #guesses = true;
  #watching = false;

  constructor(timeoutMs: number) {
    this.#timeoutMs = timeoutMs;
    onAwait((promise) => this.#watch(promise));
  }

  /** For a promise that the clock itself awaits while it asks `mayAnswer`. */
  ignore(promise: Promise<void>): Promise<void> {
    this.#ours.add(promise);
    return promise;
  }

  /** A script that has just started may speak first. */
  expectAnswers(messages: number, starting: boolean): void {
    this.#owed += messages;
    if (starting) this.#patienceMs = this.#timeoutMs * START_PATIENCE;
    if (messages > 0) this.#patienceMs = this.#timeoutMs;
  }

  noteAnswer(): void {
    this.#starting = false;
    this.#owed = Math.max(0, this.#owed - 1);
  }

  /** Whether to go on waiting, after `waitedMs` of it. */
  mayAnswer(waitedMs: number): boolean {
    if (!this.#isExpecting() || this.#awaited.size === 0) return false;
    if (waitedMs < this.#patienceMs) return true;
    if (this.#owed > 0) this.#guesses = false;
    return false;
  }

  forget(): void {
    this.#awaited.clear();
    this.#owed = 0;
    this.#starting = false;
  }

  #isExpecting(): boolean {
    return this.#guesses && (this.#starting || this.#owed > 0);
  }

  #watch(promise: object): void {
    if (this.#watching || !this.#isExpecting() || !(promise instanceof Promise)) return;
    if (this.#ours.has(promise)) return;
    const settled = (): boolean => this.#awaited.delete(promise);
    this.#awaited.add(promise);
    // This `then` looks like one more await.
    this.#watching = true;
    promise.then(settled, settled);
    this.#watching = false;
  }
}
