import type { Page } from "playwright-core";

const MARK = "sameframe.wipe";

/**
 * Gives a function after which the page's next load of `url` finds a profile as good as new. It rejects
 * where that cannot be promised. A game may save as it unloads, so the next page clears its own storage.
 */
export async function prepareWiping(page: Page, url: string): Promise<() => Promise<void>> {
  const viewport = page.viewportSize();
  const { origin } = new URL(url);
  // Only Chromium has sessions.
  const session = await page
    .context()
    .newCDPSession(page)
    .catch(() => undefined);
  await page.addInitScript((mark) => {
    if (window !== window.top || window.origin === "null" || !sessionStorage.getItem(mark)) return;
    localStorage.clear();
    sessionStorage.clear();
  }, MARK);
  return async () => {
    // Going to an address that differs only in its hash would load nothing.
    const isPlain =
      page.frames().length === 1 && page.url().startsWith(origin) && !url.includes("#");
    if (!session || !isPlain) throw new Error("This page cannot be wiped.");
    const { usageBreakdown } = await session.send("Storage.getUsageAndQuota", { origin });
    if (usageBreakdown.some(({ usage }) => usage > 0)) throw new Error("The game has a database.");
    await session.send("Runtime.evaluate", {
      expression: `sessionStorage.setItem("${MARK}", "1")`,
    });
    await page.context().clearCookies();
    if (viewport) await page.setViewportSize(viewport);
  };
}
