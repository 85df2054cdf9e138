import type { Page } from "playwright-core";
import type { Coverage } from "../../replay/explore/tab.ts";

/**
 * V8's coverage by functions. Counting their calls would turn the optimiser off, and coverage by
 * blocks needs code that was compiled for it, which a reused page has cached without.
 */
export async function prepareCoverage(page: Page): Promise<Coverage & { stop(): Promise<void> }> {
  // Only Chromium has sessions.
  const session = await page
    .context()
    .newCDPSession(page)
    .catch(() => undefined);
  const stop = async (): Promise<void> => {
    await session?.send("Profiler.disable");
  };
  return {
    stop,
    start: async () => {
      // V8 tells of a function only once, even over page loads, until it is started again.
      await stop();
      await session?.send("Profiler.enable");
      await session?.send("Profiler.startPreciseCoverage", { callCount: false, detailed: false });
    },
    take: async () => {
      const { result = [] } = (await session?.send("Profiler.takePreciseCoverage")) ?? {};
      // The harness's scripts have no address, and a dev server's query differs between loads.
      return result
        .filter(({ url }) => /^(https?|file):/.test(url))
        .flatMap(({ url, functions }) =>
          functions.flatMap(({ ranges: [whole] }) =>
            whole?.count
              ? `${url.replace(/\?.*/s, "")} ${whole.startOffset} ${whole.endOffset}`
              : [],
          ),
        );
    },
  };
}
