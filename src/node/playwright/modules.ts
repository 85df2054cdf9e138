import type { CDPSession, Frame, Page, Request } from "playwright-core";
import { MODULES_BINDING, type Requests } from "../../protocol/page-names.ts";
import { unreported } from "./unreported.ts";

const SHOWN_TYPES = /^(image|font|stylesheet)$/i;

/** What one frame has requested. */
class Ledger {
  readonly #modules = new Set<string>();
  readonly #shown = new Map<Request | string, { url: string; ended: boolean }>();

  begin(id: Request | string, type: string, url: string, headers: object): void {
    if (isModule(type, headers)) this.#modules.add(url);
    else if (SHOWN_TYPES.test(type) && url.startsWith("http"))
      this.#shown.set(id, { url, ended: false });
  }

  end(id: Request | string): void {
    const load = this.#shown.get(id);
    if (load) load.ended = true;
  }

  take(): Requests {
    const requests = {
      modules: [...this.#modules],
      shown: [...this.#shown.values()].map(({ url }) => url),
    };
    this.#modules.clear();
    for (const [id, { ended }] of this.#shown) if (ended) this.#shown.delete(id);
    return requests;
  }
}

/** Modules are always fetched with CORS, and so name their origin. */
function isModule(type: string, headers: object): boolean {
  return /^script$/i.test(type) && Object.keys(headers).some((name) => /^origin$/i.test(name));
}

/** Lets the page ask about the requests that it cannot see: modules, and what its styles load. */
export async function reportModules(page: Page): Promise<void> {
  const ledgers = new WeakMap<Frame, Ledger>();
  function ledgerOf(frame: Frame): Ledger {
    const ledger = ledgers.get(frame) ?? new Ledger();
    ledgers.set(frame, ledger);
    return ledger;
  }

  // While any route is set, Playwright's events come late, after the page may have asked.
  const session = await page
    .context()
    .newCDPSession(page)
    .catch(() => undefined);
  const isInSession = (frame: Frame): boolean => Boolean(session) && frame === page.mainFrame();
  const forOtherFrames =
    (note: (ledger: Ledger, request: Request) => void) =>
    (request: Request): void => {
      if (!request.serviceWorker() && !isInSession(request.frame()))
        note(ledgerOf(request.frame()), request);
    };
  const end = forOtherFrames((ledger, request) => ledger.end(request));
  page.on("requestfinished", end).on("requestfailed", end);
  page.on(
    "request",
    forOtherFrames((ledger, request) => {
      if (request.isNavigationRequest()) ledgers.delete(request.frame());
      else ledger.begin(request, request.resourceType(), request.url(), request.headers());
    }),
  );

  await page.exposeBinding(MODULES_BINDING, async ({ frame }) => {
    await unreported(page, async () => {
      if (session && isInSession(frame)) {
        await session.send("Fetch.enable", { patterns: [{ resourceType: "Script" }] });
        poll(session, () => ledgerOf(frame).take()).catch(() => {});
      }
      // The answer comes after every event that the session has yet to deliver.
      await session?.send("Runtime.evaluate", { expression: "0" });
    });
    return ledgerOf(frame).take();
  });
  if (!session) return;
  // With `reuseContext` the real page lives on, and this session would hold its scripts.
  page.once("close", () => void session.detach().catch(() => {}));

  const { frameTree } = await session.send("Page.getFrameTree");
  const main = (): Ledger => ledgerOf(page.mainFrame());
  session.on("Network.requestWillBeSent", ({ frameId, requestId, type = "", request }) => {
    if (frameId === frameTree.frame.id) main().begin(requestId, type, request.url, request.headers);
  });
  // A document's requests can go with it, unended. This event is not sent for a `pushState`.
  session.on("Page.frameNavigated", ({ frame }) => {
    if (!frame.parentId) ledgers.delete(page.mainFrame());
  });
  session.on("Network.loadingFinished", ({ requestId }) => main().end(requestId));
  session.on("Network.loadingFailed", ({ requestId }) => main().end(requestId));
  session.on("Fetch.requestPaused", ({ frameId, requestId, resourceType, request }) => {
    const waits = frameId === frameTree.frame.id && isModule(resourceType, request.headers);
    unreported(page, async () => {
      if (waits) await call(session, "admit()").catch(() => {});
      await session.send("Fetch.continueRequest", { requestId });
    }).catch(() => {});
  });
  await session.send("Page.enable");
  await session.send("Network.enable", { maxTotalBufferSize: 0, maxResourceBufferSize: 0 });
}

/** False if the page has no such function. */
async function call(session: CDPSession, invocation: string): Promise<boolean> {
  const expression = `${MODULES_BINDING}.${invocation}`;
  const reply = await session.send("Runtime.evaluate", { expression, awaitPromise: true });
  return !reply.exceptionDetails;
}

/** Each reply is a question, and comes after the requests made before it. It ends with the document. */
async function poll(session: CDPSession, take: () => Requests): Promise<void> {
  try {
    for (let answer = ""; await call(session, `poll(${answer})`); ) answer = JSON.stringify(take());
  } finally {
    // No frame runs before the next document has loaded, so its modules need not wait.
    await session.send("Fetch.disable");
  }
}
