import { LIMITS } from "../protocol/limits.ts";
import { PULSE_MS } from "../protocol/wire.ts";

/** The longest that a status read waits for the page's latest news. */
const SYNC_MS = 50;

/** Tells whether the page's main thread answers. */
export class Liveness {
  stalled = false;
  readonly #pulse: () => Promise<void>;
  readonly #changed: () => void;
  #heardAt = performance.now();
  #answer: Promise<void> | undefined;

  constructor(pulse: () => Promise<void>, changed: () => void) {
    this.#pulse = pulse;
    this.#changed = changed;
    setInterval(() => {
      if (this.#answer && this.silentMs > LIMITS.stallMs) this.#setStalled(true);
      void this.#ask();
    }, PULSE_MS);
  }

  get silentMs(): number {
    return Math.round(performance.now() - this.#heardAt);
  }

  heard(): void {
    this.#heardAt = performance.now();
    this.#setStalled(false);
  }

  /** Resolves once all that the page has said so far has arrived, or soon if the page is busy. */
  async sync(): Promise<void> {
    if (this.stalled) return;
    await Promise.race([this.#ask(), new Promise((resolve) => setTimeout(resolve, SYNC_MS))]);
  }

  /** One pulse at a time, so that they do not pile up during a stall. */
  #ask(): Promise<void> {
    this.#answer ??= this.#pulse().then(() => {
      this.#answer = undefined;
      this.heard();
    });
    return this.#answer;
  }

  #setStalled(stalled: boolean): void {
    if (stalled === this.stalled) return;
    this.stalled = stalled;
    this.#changed();
  }
}
