import { LIMITS } from "../protocol/limits.ts";
import { PULSE_MS } from "../protocol/wire.ts";
import { sleep } from "../util/sleep.ts";

const CHECK_MS = 50;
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
  /** A stall is counted in ticks, so that a machine that stood still is not taken for a hung game. */
  #silentTicks = 0;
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
    this.#silentTicks = 0;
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

  /**
   * Resolves with true once the page has answered, and so all that it has to say has arrived. Gives up
   * when the page counts as stalled, or after `patienceMs` in which this thread could run.
   */
  async answers(patienceMs = Infinity): Promise<boolean> {
    if (this.stalled) return false;
    let answered = false;
    // A pulse that is under way may have been answered before the latest change.
    const pulse = this.#answer?.then(() => this.#ask()) ?? this.#ask();
    const answer = pulse.then(() => {
      answered = true;
    });
    for (let left = patienceMs; left > 0 && !answered && !this.stalled; left -= CHECK_MS)
      await Promise.race([answer, sleep(CHECK_MS)]);
    return answered;
  }

  #tick(): void {
    this.#silentTicks++;
    if (this.#answer && this.#silentTicks * PULSE_MS > LIMITS.stallMs) this.#setStalled(true);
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
