import { clamp } from "../../../util/numbers.ts";

/** Browsers round a display's timestamps, some to the millisecond. */
const JITTER_MS = 0.75;
/** A longer gap than this many frames is a hitch. Its time is dropped, not made up in a burst. */
const MOST_FRAMES = 3;

/**
 * Says how many fixed frames are due each time the display refreshes.
 *
 * Rounding the time owed is not enough. A display of about the game's rate drifts to where that
 * rounds up and down by turns, and the game would run 0 and 2 frames for seconds on end. So while
 * frames come one frame's time apart they keep doing so, until most of a frame is owed either way.
 */
export class Cadence {
  #owedMs = 0;
  #refreshedAt = -Infinity;
  #ranAt = -Infinity;

  /** `stamp` is the real time of the refresh. */
  framesDue(stamp: number, frameMs: number): number {
    const elapsed = stamp - this.#refreshedAt;
    this.#refreshedAt = stamp;
    const isHitch = elapsed > (MOST_FRAMES + 0.5) * frameMs;
    // Just enough for one frame, so that a faster display's next refreshes are well short of another.
    this.#owedMs = isHitch ? 0.6 * frameMs : this.#owedMs + elapsed;
    const owed = this.#owedMs / frameMs;
    const isInStep =
      Math.abs(stamp - this.#ranAt - frameMs) < JITTER_MS && Math.abs(owed - 1) < 0.75;
    const due = isInStep ? 1 : clamp(Math.round(owed), 0, MOST_FRAMES);
    this.#owedMs -= due * frameMs;
    if (due > 0) this.#ranAt = stamp;
    return due;
  }
}
