import { realNow } from "../../../platform/natives.ts";
import type { Clock } from "../../clock.ts";
import { shortUrl } from "../loads/promises.ts";

/** The browser reports a module well within this many frames of its arrival. */
const KEPT_FRAMES = 4096;

/** Without Playwright a module shows only once it has come. It is named if frames ran meanwhile. */
export function nameMissedModules({ frames, loads }: Clock): void {
  const startTimes = new Float64Array(KEPT_FRAMES);
  frames.started.on(() => {
    startTimes[frames.count % KEPT_FRAMES] = realNow();
  });
  new PerformanceObserver((list) => {
    const entries = list.getEntries() as PerformanceResourceTiming[];
    for (const { initiatorType, name, startTime, responseEnd } of entries) {
      const isDuring = (time: number): boolean => time > startTime && time < responseEnd;
      if (initiatorType === "script" && startTimes.some(isDuring))
        loads.missedModule ??= shortUrl(name);
    }
  }).observe({ type: "resource" });
}
