import type { FixedStep } from "../fixed-step.ts";
import type { Driver } from "./driver.ts";

/** Runs fixed steps one after another, as fast as it can. */
export class SteppedDriver implements Driver {
  readonly flows = false;
  readonly #step: FixedStep;
  #started = false;
  #looping = false;

  constructor(step: FixedStep) {
    this.#step = step;
  }

  start(): void {
    this.#started = true;
    if (!this.#looping) void this.#loop();
  }

  stop(): void {
    this.#started = false;
  }

  async #loop(): Promise<void> {
    this.#looping = true;
    // The command that asked for frames may have more to do before the first of them.
    await this.#step.settle();
    while (this.#started) await this.#step.run();
    this.#looping = false;
  }
}
