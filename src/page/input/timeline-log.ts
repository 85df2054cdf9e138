import {
  TIMELINE_VERSION,
  type Timeline,
  type TimelineEvent,
} from "../../protocol/input/timeline.ts";
import { LIMITS } from "../../protocol/limits.ts";

/** The input since the page loaded. When full it keeps the start, which alone can be replayed. */
export class TimelineLog {
  readonly #events: TimelineEvent[] = [];
  readonly #encoder = new TextEncoder();
  #bytes = 0;
  /** The first frame that is not recorded in full. */
  #cutAt: number | undefined;

  add(event: TimelineEvent): void {
    if (this.#cutAt !== undefined) return;
    // As it is when sent back as text, with its quotes escaped: less the outer two, plus a comma.
    this.#bytes += this.#encoder.encode(JSON.stringify(JSON.stringify(event))).length - 1;
    if (this.#bytes > LIMITS.input.recordBytes) this.#cutAt = event.frame;
    else this.#events.push(event);
  }

  timeline(frame: number): Timeline {
    const cutAt = Math.min(this.#cutAt ?? Infinity, LIMITS.input.frames);
    const end = Math.min(frame, cutAt - 1);
    return {
      version: TIMELINE_VERSION,
      absolute: true,
      end,
      ...((this.#cutAt !== undefined || end < frame) && { truncated: true }),
      events: this.#events.filter((event) => event.frame < cutAt),
    };
  }
}
