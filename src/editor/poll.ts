/** Repeats some work on real time, never twice at once. */
export class Poll {
  readonly #work: () => Promise<unknown>;
  readonly #restMs: () => number;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #working = false;
  #again = false;

  constructor(work: () => Promise<unknown>, restMs: () => number) {
    this.#work = work;
    this.#restMs = restMs;
  }

  /** Starts it, or brings its next turn forward. */
  now(): void {
    this.#again = this.#working;
    if (this.#working) return;
    clearTimeout(this.#timer);
    this.#working = true;
    void this.#work().finally(() => {
      this.#working = false;
      this.#timer = setTimeout(() => this.now(), this.#again ? 0 : this.#restMs());
    });
  }
}
