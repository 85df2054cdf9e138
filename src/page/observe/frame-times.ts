import type { PerformanceStats } from "../../protocol/commands/observe.ts";
import { roundTo } from "../../util/numbers.ts";
import type { Frames } from "../clock/frames.ts";
import { realNow } from "../platform/natives.ts";

const KEPT_FRAMES = 120;
const RATE_WINDOW_MS = 1000;

/** When the latest frames began and how long they took. It costs two clock reads a frame. */
export class FrameTimes {
  readonly #starts = new Float64Array(KEPT_FRAMES);
  readonly #lengths = new Float64Array(KEPT_FRAMES);
  #count = 0;

  constructor(frames: Frames) {
    let startedAt = 0;
    frames.started.on(() => {
      startedAt = realNow();
    });
    frames.ended.on(() => {
      const slot = this.#count++ % KEPT_FRAMES;
      this.#starts[slot] = startedAt;
      this.#lengths[slot] = realNow() - startedAt;
    });
  }

  fps(): number {
    const since = realNow() - RATE_WINDOW_MS;
    const starts = this.#starts.slice(0, this.#count).filter((start) => start >= since);
    const spanMs = Math.max(...starts) - Math.min(...starts);
    return spanMs > 0 ? roundTo(((starts.length - 1) * 1000) / spanMs, 2) : starts.length;
  }

  lengths(): PerformanceStats["frameTimeMs"] {
    const sorted = this.#lengths.slice(0, this.#count).sort();
    const frames = sorted.length;
    if (frames === 0) return null;
    const at = (share: number): number => roundTo(sorted[Math.ceil(share * frames) - 1] ?? 0, 2);
    const mean = roundTo(sorted.reduce((sum, length) => sum + length) / frames, 2);
    return { mean, median: at(0.5), p95: at(0.95), max: at(1), frames };
  }
}
