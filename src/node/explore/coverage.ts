import type { CDPSession, Page } from "playwright-core";
import type { Coverage } from "../../replay/explore/tab.ts";

/**
 * Of V8's modes only counting by blocks will do. Counting by functions turns the optimiser off, and
 * without counts a reused page leaves out what it ran in earlier loads. The blocks themselves are of
 * no use: code that the page has cached from those loads has none.
 */
export function coverageOf(page: Page): Coverage & { stop(): Promise<void> } {
  let session: CDPSession | undefined;
  const stop = async (): Promise<void> => {
    await session?.send("Profiler.disable");
  };
  return {
    stop,
    start: async () => {
      // Only Chromium has sessions.
      session ??= await page
        .context()
        .newCDPSession(page)
        .catch(() => undefined);
      await session?.send("Profiler.enable");
      await session?.send("Profiler.startPreciseCoverage", { callCount: true, detailed: true });
    },
    take: async () => {
      const { result = [] } = (await session?.send("Profiler.takePreciseCoverage")) ?? {};
      // The harness's scripts have no address, and a dev server's query differs between loads.
      return result
        .filter(({ url }) => /^(https?|file):/.test(url))
        .flatMap(({ url, functions }) =>
          functions.flatMap(({ ranges: [whole] }) =>
            whole?.count
              ? `${url.replace(/[?#].*/s, "")} ${whole.startOffset} ${whole.endOffset}`
              : [],
          ),
        );
    },
  };
}
