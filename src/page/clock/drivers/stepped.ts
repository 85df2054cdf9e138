import type { FixedStep } from "../fixed-step.ts";
import type { Driver } from "./driver.ts";

/** Runs fixed steps one after another, as fast as it can. */
export class SteppedDriver implements Driver {
  readonly flows = false;
  /** While steps are under way: a promise of the last one's end. */
  looping: Promise<void> | undefined;
  readonly #step: FixedStep;
  #started = false;
  #framesLeft = 0;

  constructor(step: FixedStep) {
    this.#step = step;
  }

  start(): void {
    this.#started = true;
    this.looping ??= this.#loop();
  }

  stop(): void {
    this.#started = false;
  }

  /** Runs this many more frames though it is not started, for another driver. */
  run(frames: number): void {
    this.#framesLeft = frames;
    if (frames > 0) this.looping ??= this.#loop();
  }

  async #loop(): Promise<void> {
    // The command that asked for frames may have more to do before the first of them.
    await this.#step.settle();
    while (this.#started || this.#framesLeft-- > 0) await this.#step.run();
    this.looping = undefined;
  }
}
