/**
 * Tells a stepped page about the requests that it cannot see: modules, and what its styles load.
 *
 * Node keeps a call open in the page, which the page ends to ask a question. The browser reports every
 * request made before the question ahead of that reply, so the next call brings a complete answer.
 */
import type { CDPSession, Frame, Page, Request } from "playwright-core";
import { REQUESTS_GLOBAL, type Requests } from "../../protocol/page-names.ts";
import { requireInFrame } from "./game-frame.ts";
import { unreported } from "./unreported.ts";

const SHOWN_TYPES = /^(image|font|stylesheet)$/i;

/** Calls a method of the page's `RequestLink`. Gives undefined in a document that has none. */
type Call = (invocation: string) => Promise<unknown>;

/** What one document has requested since it last asked. */
class RequestLog {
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

/** Gives the session that it has opened, if any. */
export async function reportRequests(
  page: Page,
  inIframe: boolean,
): Promise<CDPSession | undefined> {
  // Only Chromium has sessions.
  const session = inIframe
    ? undefined
    : await page
        .context()
        .newCDPSession(page)
        .catch(() => undefined);
  if (session) await reportBySession(page, session);
  else reportByEvents(page);
  return session;
}

/** Answers until the document goes. `onFirst` runs before the first answer. */
async function answer(
  call: Call,
  take: () => Requests,
  onFirst?: () => Promise<unknown>,
): Promise<void> {
  if (!(await call("poll()"))) return;
  await onFirst?.();
  while (await call(`poll(${JSON.stringify(take())})`));
}

/** The better way: its events are never late, and it can keep a module back until the page admits it. */
async function reportBySession(page: Page, session: CDPSession): Promise<void> {
  // With `reuseContext` the real page lives on, and this session would hold its scripts.
  page.once("close", () => void session.detach().catch(() => {}));
  const { frameTree } = await session.send("Page.getFrameTree");
  const call: Call = async (invocation) => {
    const expression = `window.${REQUESTS_GLOBAL}?.${invocation}`;
    const reply = await session.send("Runtime.evaluate", { expression, awaitPromise: true });
    return reply.result.value;
  };
  const inBackground = (work: () => Promise<unknown>): void =>
    void unreported(page, work).catch(() => {});

  let log = new RequestLog();
  session.on("Network.requestWillBeSent", ({ frameId, requestId, type = "", request }) => {
    if (frameId === frameTree.frame.id) log.begin(requestId, type, request.url, request.headers);
  });
  session.on("Network.loadingFinished", ({ requestId }) => log.end(requestId));
  session.on("Network.loadingFailed", ({ requestId }) => log.end(requestId));
  session.on("Page.frameNavigated", ({ frame }) => {
    if (frame.parentId) return;
    log = new RequestLog();
    // No frame runs before a document's first question, so until then its modules need not wait.
    inBackground(() => session.send("Fetch.disable"));
    const keepScriptsBack = (): Promise<unknown> =>
      session.send("Fetch.enable", { patterns: [{ resourceType: "Script" }] });
    inBackground(() => answer(call, () => log.take(), keepScriptsBack));
  });
  session.on("Fetch.requestPaused", ({ frameId, requestId, resourceType, request }) => {
    const waits = frameId === frameTree.frame.id && isModule(resourceType, request.headers);
    inBackground(async () => {
      if (waits) await call("admit()").catch(() => {});
      await session.send("Fetch.continueRequest", { requestId });
    });
  });
  await session.send("Page.enable");
  await session.send("Network.enable", { maxTotalBufferSize: 0, maxResourceBufferSize: 0 });
}

/** For an iframe, which may be in another process, and for other browsers. */
function reportByEvents(page: Page): void {
  const logs = new WeakMap<Frame, RequestLog>();
  function logOf(frame: Frame): RequestLog {
    const log = logs.get(frame) ?? new RequestLog();
    logs.set(frame, log);
    return log;
  }
  page.on("request", (request) => {
    if (request.serviceWorker()) return;
    if (request.isNavigationRequest()) logs.delete(request.frame());
    else
      logOf(request.frame()).begin(
        request,
        request.resourceType(),
        request.url(),
        request.headers(),
      );
  });
  const end = (request: Request): void => {
    if (!request.serviceWorker()) logOf(request.frame()).end(request);
  };
  page.on("requestfinished", end).on("requestfailed", end);
  page.on("framenavigated", (frame) => {
    const call: Call = async (invocation) => {
      await requireInFrame(frame, `window.${REQUESTS_GLOBAL}?.${invocation}`);
      // While any route is set, Playwright's request events come late. A round trip lets them in.
      await frame.evaluate("0");
      return true;
    };
    unreported(page, () => answer(call, () => logOf(frame).take())).catch(() => {});
  });
}
