import type { CDPSession, Frame, Page } from "playwright-core";
import { MODULES_BINDING } from "../../protocol/page-names.ts";
import { unreported } from "./unreported.ts";

/** Lets the page ask which modules it has requested since it last asked. */
export async function reportModules(page: Page): Promise<void> {
  const requested = new WeakMap<Frame, Set<string>>();
  function note(frame: Frame, type: string, url: string, headers: object): void {
    // Modules are always fetched with CORS, and so name their origin.
    const isModule =
      type === "script" && Object.keys(headers).some((name) => /^origin$/i.test(name));
    if (type === "document") requested.delete(frame);
    else if (isModule) requested.set(frame, (requested.get(frame) ?? new Set<string>()).add(url));
  }

  page.on("request", (request) => {
    if (request.serviceWorker()) return;
    const type = request.resourceType();
    if (type === "script") note(request.frame(), type, request.url(), request.headers());
  });

  // While any route is set, Playwright's event comes late, after the page may have asked.
  const session = await page
    .context()
    .newCDPSession(page)
    .catch(() => undefined);
  function take(frame: Frame): string[] {
    const urls = [...(requested.get(frame) ?? [])];
    requested.delete(frame);
    return urls;
  }

  /** Each reply is a question, and comes after the requests made before it. It ends with the document. */
  async function poll(session: CDPSession): Promise<void> {
    for (let urls = ""; ; urls = JSON.stringify(take(page.mainFrame()))) {
      const expression = `${MODULES_BINDING}.poll(${urls})`;
      const reply = await session.send("Runtime.evaluate", { expression, awaitPromise: true });
      if (reply.exceptionDetails) return;
    }
  }

  await page.exposeBinding(MODULES_BINDING, async ({ frame }) => {
    if (session && frame === page.mainFrame())
      unreported(page, () => poll(session)).catch(() => {});
    // The answer comes after every event that the session has yet to deliver.
    await unreported(page, async () => session?.send("Runtime.evaluate", { expression: "0" }));
    return take(frame);
  });
  if (!session) return;
  const { frameTree } = await session.send("Page.getFrameTree");
  session.on("Network.requestWillBeSent", ({ frameId, type = "", request }) => {
    if (frameId !== frameTree.frame.id) return;
    note(page.mainFrame(), type.toLowerCase(), request.url, request.headers);
  });
  await session.send("Network.enable", { maxTotalBufferSize: 0, maxResourceBufferSize: 0 });
}
