import type { Signal } from "../../util/signal.ts";
import type { Frames } from "../clock/frames.ts";

/** A game has a loop once it has drawn this often with no long gap. */
const DRAWS_OF_A_LOOP = 8;
const LONGEST_GAP = 10;

/**
 * Notices that the game's loop has stopped. An engine's renders count if it reports any, since an
 * engine may keep frame callbacks of its own going. Otherwise the frame callbacks count.
 */
export class LoopWatch {
  readonly #frames: Frames;
  #renders = false;
  #last = 0;
  #streak = 0;

  constructor(frames: Frames, rendered: Signal) {
    this.#frames = frames;
    rendered.on(() => {
      this.#renders = true;
      this.#draw();
    });
    frames.started.on(() => {
      // A hidden tab gets no frames, which is not the game's doing.
      if (frames.suspended) this.#last += Number(this.stoppedOn === undefined);
      else if (!this.#renders && frames.turnsNeeded > 1) this.#draw();
    });
  }

  get stoppedOn(): number | undefined {
    const isQuiet = this.#frames.count - this.#last > LONGEST_GAP;
    return isQuiet && this.#streak >= DRAWS_OF_A_LOOP ? this.#last : undefined;
  }

  #draw(): void {
    const { count } = this.#frames;
    if (count === this.#last) return;
    this.#streak = count - this.#last > LONGEST_GAP ? 1 : this.#streak + 1;
    this.#last = count;
  }
}
