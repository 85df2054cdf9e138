import { isTabHidden } from "../../platform/natives.ts";
import type { FixedStep } from "../fixed-step.ts";
import { Cadence } from "./cadence.ts";
import { DisplayWatch } from "./display-watch.ts";
import type { Driver } from "./driver.ts";
import type { SteppedDriver } from "./stepped.ts";

/** Runs fixed steps at a person's speed: as the display refreshes, those that real time has made due. */
export class PacedDriver implements Driver {
  readonly flows = false;
  readonly #step: FixedStep;
  readonly #stepped: SteppedDriver;
  readonly #cadence = new Cadence();
  readonly #display = new DisplayWatch();
  #request: number | undefined;

  /** The steps run in the stepped driver's loop, so that the two can never be in a step at once. */
  constructor(step: FixedStep, stepped: SteppedDriver) {
    this.#step = step;
    this.#stepped = stepped;
    // A hidden tab has no refreshes, and it takes a frame to tell the game that it is hidden.
    const runLastFrame = (): void => {
      if (isTabHidden() && this.#request !== undefined) stepped.run(1);
    };
    window.addEventListener("visibilitychange", runLastFrame, { capture: true });
  }

  get starved(): boolean {
    return this.#display.stopped;
  }

  get busy(): Promise<void> | undefined {
    return this.#stepped.looping;
  }

  pulse(): void {
    this.#display.pulse();
  }

  start(): void {
    this.#request = requestAnimationFrame((stamp) => this.#refresh(stamp));
  }

  stop(): void {
    cancelAnimationFrame(this.#request ?? 0);
    this.#request = undefined;
    this.#stepped.run(0);
  }

  #refresh(stamp: number): void {
    this.start();
    this.#display.refreshed();
    // Time that a load holds up counts as a hitch.
    if (this.busy) return;
    this.#stepped.run(this.#cadence.framesDue(stamp, this.#step.fixedDeltaTime * 1000));
  }
}
