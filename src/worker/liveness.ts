import { LIMITS } from "../protocol/limits.ts";
import { PULSE_MS } from "../protocol/wire.ts";
import { sleep } from "../util/sleep.ts";

/** The longest that a status read waits for the page's latest events. */
const SYNC_MS = 50;
/** A pulse costs the game more than the rest of an idle frame, so this many in a row may be left out. */
const MOST_SKIPPED = 4;

export interface PulsedPage {
  pulse(): Promise<void>;
  /** True while the page has work that runs on each pulse. Otherwise a frame does in place of one. */
  needsPulses(): boolean;
  stallChanged(): void;
}

/** Tells whether the page's main thread answers. */
export class Liveness {
  stalled = false;
  readonly #page: PulsedPage;
  #heardAt = performance.now();
  #answer: Promise<void> | undefined;
  #skipped = 0;
  #sawFrame = false;

  constructor(page: PulsedPage) {
    this.#page = page;
    setInterval(() => this.#tick(), PULSE_MS);
  }

  get silentMs(): number {
    return Math.round(performance.now() - this.#heardAt);
  }

  heard(): void {
    this.#heardAt = performance.now();
    this.#setStalled(false);
  }

  heardFrame(): void {
    this.#sawFrame = true;
    this.heard();
  }

  /** Makes the next tick pulse the page. */
  pulseSoon(): void {
    this.#skipped = MOST_SKIPPED;
  }

  /** Resolves once all that the page has said so far has arrived, or soon if the page is busy. */
  async sync(): Promise<void> {
    if (this.stalled) return;
    await Promise.race([this.#ask(), sleep(SYNC_MS)]);
  }

  /** Like `sync`, but it waits until the page has answered or counts as stalled. */
  async answers(): Promise<boolean> {
    let answered = false;
    void this.#ask().then(() => {
      answered = true;
    });
    while (!answered && !this.stalled) await this.sync();
    return answered;
  }

  #tick(): void {
    if (this.#answer && this.silentMs > LIMITS.stallMs) this.#setStalled(true);
    const canSkip = this.#sawFrame && !this.#page.needsPulses();
    this.#sawFrame = false;
    if (canSkip && this.#skipped++ < MOST_SKIPPED) return;
    this.#skipped = 0;
    void this.#ask();
  }

  /** One pulse at a time, so that they do not pile up during a stall. */
  #ask(): Promise<void> {
    // Comlink rejects if the page throws, which is an answer too.
    const answered = (): void => {
      this.#answer = undefined;
      this.heard();
    };
    this.#answer ??= this.#page.pulse().then(answered, answered);
    return this.#answer;
  }

  #setStalled(stalled: boolean): void {
    if (stalled === this.stalled) return;
    this.stalled = stalled;
    this.#page.stallChanged();
  }
}
