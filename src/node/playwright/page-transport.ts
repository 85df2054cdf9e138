import { setTimeout as sleep } from "node:timers/promises";
import type { Frame, Page, Worker } from "playwright-core";
import { BusLink, unanswered } from "../../client/bus-link.ts";
import { pollOver } from "../../client/long-poll.ts";
import type { Transport } from "../../client/transport.ts";
import { type Envelope, type Failure, failure } from "../../protocol/envelope.ts";
import { clip, quote } from "../../protocol/names.ts";
import {
  type BusCall,
  type HostServices,
  type LinkState,
  WORKER_LOST,
  type WorkerDoor,
} from "../../protocol/wire.ts";
import { unreported } from "./unreported.ts";

const RELOADED = failure(
  "page_reloaded",
  "The page reloaded or navigated. A command in flight may have taken effect, and was not sent again.",
);
const CLOSED = failure("page_closed", "The page was closed or crashed.");
const NO_RUNTIME = failure(
  "no_page",
  "The page has no sameframe runtime. Call attach(page) before navigating, then game.goto(url).",
);
const NO_WORKER = failure(
  "no_page",
  "The page has not started sameframe's worker. Its main thread may be stuck.",
);

const POLL_MS = 100;
/** A page with no runtime may be about to navigate to one that has it. */
const RUNTIME_PATIENCE_MS = 2000;
/** A portal may add the game's iframe some time after it has loaded. */
const IFRAME_PATIENCE_MS = 10_000;
const WORKER_PATIENCE_MS = 30_000;
const PAGE_ANSWER_MS = 1000;

/** The global in our worker. In a worker of the game's own, reading it throws. */
declare const sameframe: Promise<WorkerDoor>;

/** Reaches the bus of whichever document a Playwright page holds, across reloads. */
export class PageTransport implements Transport {
  readonly #page: Page;
  readonly #services: HostServices;
  readonly #iframe: string | undefined;
  #link: BusLink | undefined;
  /** The page load whose worker was the last to end. */
  #endedPageId: string | undefined;
  #closed = false;
  /** Calls that wait for the next page's worker, in order. */
  readonly #waiting: ((link: BusLink | Failure) => void)[] = [];
  #watching = false;

  constructor(page: Page, services: HostServices, iframe?: string) {
    this.#iframe = iframe;
    this.#page = page;
    this.#services = services;
    page.on("worker", (worker) => void this.#adopt(worker));
    page.on("close", () => this.#close());
    page.on("crash", () => this.#close());
  }

  send(call: BusCall, signal?: AbortSignal): Promise<Envelope> {
    if (this.#closed) return Promise.resolve(unanswered(call, CLOSED));
    if (this.#link) return this.#link.send(call, signal);
    return new Promise((resolve) => {
      this.#waiting.push((link) =>
        resolve(link instanceof BusLink ? link.send(call, signal) : unanswered(call, link)),
      );
      void this.#watch();
    });
  }

  /** The frame that the runtime is in. */
  async gameFrame(): Promise<Frame | undefined> {
    if (this.#iframe === undefined) return this.#page.mainFrame();
    const asked = this.#page.frames().map(async (frame) => {
      if (await frame.evaluate(() => Object.hasOwn(window, "sameframe"))) return frame;
      throw new Error("not this frame");
    });
    return Promise.any(asked).catch(() => undefined);
  }

  async #adopt(worker: Worker): Promise<void> {
    if (!worker.url().startsWith("blob:")) return;
    const pageId = await unreported(this.#page, () =>
      worker.evaluate(async () => (await sameframe).pageId),
    ).catch(() => undefined);
    if (pageId === undefined || this.#closed) return;
    const exchange = (messages: string): Promise<string> =>
      unreported(this.#page, () =>
        worker.evaluate(async (sent) => (await sameframe).exchange(sent), messages),
      );
    const end = (): void => void this.#end(link, pageId);
    const link: BusLink = new BusLink(
      pollOver(exchange, () => link, end),
      this.#services,
    );
    worker.on("close", end);
    this.#link?.close(RELOADED, true);
    this.#link = link;
    this.#release(link);
  }

  /** A worker ends with its page load, or alone if something terminates it. */
  async #end(link: BusLink, pageId: string): Promise<void> {
    if (link !== this.#link) return;
    this.#link = undefined;
    this.#endedPageId = pageId;
    const state = await this.#linkState();
    if (this.#closed) link.close(CLOSED, true);
    else if (state?.pageId === pageId) link.close(WORKER_LOST);
    else link.close(RELOADED, true);
  }

  #close(): void {
    this.#closed = true;
    this.#link?.close(CLOSED, true);
    this.#release(CLOSED);
  }

  #release(link: BusLink | Failure): void {
    for (const resume of this.#waiting.splice(0)) resume(link);
  }

  /** Playwright never reports a worker that was blocked, so the page is asked what became of it. */
  async #watch(): Promise<void> {
    if (this.#watching) return;
    this.#watching = true;
    for (let since = Date.now(); this.#waiting.length > 0; ) {
      await sleep(POLL_MS);
      const state = this.#waiting.length > 0 ? await this.#linkState() : undefined;
      const obstacle = this.#obstacle(state, Date.now() - since);
      if (obstacle) this.#release(obstacle);
      if (obstacle || this.#link) since = Date.now();
    }
    this.#watching = false;
  }

  #obstacle(state: LinkState | null | undefined, waitedMs: number): Failure | undefined {
    if (state?.failure) return state.failure;
    if (state && state.pageId === this.#endedPageId) return WORKER_LOST;
    if (state === null && this.#iframe !== undefined) {
      return waitedMs > IFRAME_PATIENCE_MS ? this.#noIframe(this.#iframe) : undefined;
    }
    if (state === null && waitedMs > RUNTIME_PATIENCE_MS) return NO_RUNTIME;
    return waitedMs > WORKER_PATIENCE_MS ? NO_WORKER : undefined;
  }

  #noIframe(iframe: string): Failure {
    const frames = this.#page.frames().filter((frame) => frame.parentFrame());
    const found = frames.map((frame) => `${frame.name()} ${clip(frame.url(), 100)}`.trim());
    return failure(
      "no_page",
      `No iframe matches ${quote(iframe)}. Give its name, a part of its URL or, if it has the page's origin, a CSS selector. The page has: ${found.slice(0, 10).join("; ") || "no iframes"}.`,
    );
  }

  /** Null if the page has no runtime, and undefined if it does not answer. */
  #linkState(): Promise<LinkState | null | undefined> {
    const inFrame = (): LinkState | null => {
      const link = (window as { sameframe?: { link: LinkState } }).sameframe?.link;
      return link ? { pageId: link.pageId, failure: link.failure } : null;
    };
    const read = unreported(
      this.#page,
      async () => (await this.gameFrame())?.evaluate(inFrame) ?? null,
    );
    return Promise.race([
      read.catch(() => undefined),
      sleep(PAGE_ANSWER_MS, undefined, { ref: false }),
    ]);
  }
}
