import { realNow } from "../../../platform/natives.ts";
import type { Frames } from "../../frames.ts";
import { shortUrl } from "../../load-name.ts";
import type { SourceHooks, SourceHost } from "../../source.ts";
import type { RequestLink } from "./request-link.ts";

/** The number of frames whose start is remembered. */
const KEPT_FRAMES = 2 ** 16;

/** Without Playwright a module shows only once it has come. It is reported if frames ran meanwhile. */
export function reportModulesRunPast({ frames, uncontrolled }: SourceHost): SourceHooks {
  const frameAt = timeFrames(frames);
  const warnings: string[] = [];
  observeScripts(({ name, startTime, responseEnd }) => {
    const frame = frameAt(startTime);
    if (warnings.length > 0 || frameAt(responseEnd) === frame) return;
    warnings.push(
      `Frames ran while ${shortUrl(name)} was imported, so runs may differ. Time stands still for import() only under Playwright.`,
    );
    uncontrolled("import", `${shortUrl(name)} was imported without Playwright`, frame);
  });
  return { warnings: () => warnings };
}

/**
 * Playwright cannot keep every module back: one for an iframe, say, or from the browser's memory. Such
 * a module is reported if frames ran between its arrival and our hearing of it.
 */
export function reportModulesUnnoticed(host: SourceHost, requests: RequestLink): void {
  const frameAt = timeFrames(host.frames);
  const arrivals = new Map<string, PerformanceResourceTiming>();
  const seen = new Set<string>();
  const takeLatest = observeScripts((entry) => arrivals.set(entry.name, entry));
  requests.answered.on(({ modules }) => {
    takeLatest();
    for (const url of modules) {
      const entry = arrivals.get(url);
      if (!seen.has(url) && entry && frameAt(entry.responseEnd) < host.frames.count) {
        const detail = `nothing awaited ${shortUrl(url)}, and it could not be kept back`;
        host.uncontrolled("import", detail, frameAt(entry.startTime));
      }
      seen.add(url);
    }
  });
}

/** Returns a function that gives the last frame that had begun by a moment of real time. */
function timeFrames(frames: Frames): (time: number) => number {
  const startTimes = new Float64Array(KEPT_FRAMES);
  frames.started.on(() => {
    startTimes[frames.count % KEPT_FRAMES] = realNow();
  });
  return (time) => {
    const oldest = Math.max(0, frames.count - KEPT_FRAMES);
    let frame = frames.count;
    while (frame > oldest && Number(startTimes[frame % KEPT_FRAMES]) > time) frame--;
    return frame;
  };
}

/** Calls `listener` for each script that has arrived: soon after, or when the result is called. */
function observeScripts(listener: (entry: PerformanceResourceTiming) => void): () => void {
  function take(entries: PerformanceEntryList): void {
    for (const entry of entries as PerformanceResourceTiming[])
      if (entry.initiatorType === "script") listener(entry);
  }
  const observer = new PerformanceObserver((list) => take(list.getEntries()));
  observer.observe({ type: "resource" });
  return () => take(observer.takeRecords());
}
