import type { Page } from "playwright-core";

/** Playwright's routes see only the first request of a chain, and a 307 sends a POST on as it is. */
export async function guardRedirects(
  page: Page,
  refuses: (url: string, method: string, isPage: boolean) => boolean,
): Promise<void> {
  // Only Chromium has sessions.
  const session = await page
    .context()
    .newCDPSession(page)
    .catch(() => undefined);
  if (!session) return;
  const { frameTree } = await session.send("Page.getFrameTree");
  session.on("Fetch.requestPaused", ({ requestId, request, resourceType, frameId }) => {
    const isPage = resourceType === "Document" && frameId === frameTree.frame.id;
    const answer = refuses(request.url, request.method, isPage)
      ? session.send("Fetch.failRequest", { requestId, errorReason: "Aborted" })
      : session.send("Fetch.continueRequest", { requestId });
    answer.catch(() => {});
  });
  const types = ["Document", "XHR", "Fetch", "Ping"] as const;
  await session.send("Fetch.enable", { patterns: types.map((resourceType) => ({ resourceType })) });
}
