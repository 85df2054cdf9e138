import { Signal } from "../../../../util/signal.ts";
import { isTabHidden } from "../../../platform/natives.ts";
import type { Clock } from "../../clock.ts";

/**
 * Whether a person is playing on the paced clock. The game is told of its sounds and videos by the
 * same model as when it is stepped, and meanwhile the browser plays them too, to be heard and seen.
 */
export class Live {
  /** Time to bring what the browser plays into line: after each frame, and when time starts or stops. */
  readonly due = new Signal();
  readonly #clock: Clock;

  constructor(clock: Clock) {
    this.#clock = clock;
    clock.frames.ended.on(() => clock.running && this.due.emit());
    clock.stateChanged.on(() => this.due.emit());
  }

  /** The time scale while a person plays, and otherwise 0. */
  get speed(): number {
    return this.#clock.running && !isTabHidden() ? this.#clock.time.scale : 0;
  }
}

/** Whether the person has just done something that lets a page start sound. */
export function hasGesture(): boolean {
  return navigator.userActivation?.isActive ?? true;
}
