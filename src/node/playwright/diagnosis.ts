import type { Page } from "playwright-core";
import { type Failure, failure } from "../../protocol/envelope.ts";
import { WORKER_LOST } from "../../protocol/wire.ts";
import { clip, quote } from "../../util/text.ts";
import { type RuntimeState, runtimeState } from "./game-frame.ts";

const NO_RUNTIME = failure(
  "no_page",
  "The page has no sameframe runtime. Call attach(page) before navigating, then game.goto(url).",
);
const ATTACHED_LATE = failure(
  "no_page",
  "The page was loaded before it was attached. Call attach(page) before navigating, or reload the page.",
);
const NO_WORKER = failure(
  "no_page",
  "The page has not started sameframe's worker. Its main thread may be stuck.",
);

/** The page may be about to navigate, or to remove an iframe that it has replaced. */
const NAVIGATION_PATIENCE_MS = 2000;
/** A portal may add the game's iframe some time after it has loaded. */
const IFRAME_PATIENCE_MS = 10_000;
const WORKER_PATIENCE_MS = 30_000;

/** Finds out why a page has no worker to take calls. Playwright never reports a blocked one. */
export class Diagnosis {
  readonly #page: Page;
  readonly #iframe: string | undefined;
  readonly #beforeAttaching: Promise<RuntimeState>;
  #endedPageId: string | undefined;

  constructor(page: Page, iframe: string | undefined) {
    this.#page = page;
    this.#iframe = iframe;
    this.#beforeAttaching = runtimeState(page, iframe);
  }

  /** Call it when a worker has ended. True if the page did not reload, so something terminated it. */
  async workerWasTerminated(pageId: string): Promise<boolean> {
    this.#endedPageId = pageId;
    return (await runtimeState(this.#page, this.#iframe))?.pageId === pageId;
  }

  /** The reason to give up, or none while more time may help. `workers` is how many are live. */
  async reasonToGiveUp(workers: number, waitedMs: number): Promise<Failure | undefined> {
    const after = (patienceMs: number, reason: Failure): Failure | undefined =>
      waitedMs > patienceMs ? reason : undefined;
    if (workers > 1) return after(NAVIGATION_PATIENCE_MS, this.#badIframe("More than one"));
    const state = await runtimeState(this.#page, this.#iframe);
    if (state === undefined) return after(WORKER_PATIENCE_MS, NO_WORKER);
    if (state === null) {
      return this.#iframe === undefined
        ? after(NAVIGATION_PATIENCE_MS, NO_RUNTIME)
        : after(IFRAME_PATIENCE_MS, this.#badIframe("No"));
    }
    if (state.failure) return state.failure;
    if (state.pageId === this.#endedPageId) return WORKER_LOST;
    return state.pageId === (await this.#beforeAttaching)?.pageId
      ? after(NAVIGATION_PATIENCE_MS, ATTACHED_LATE)
      : after(WORKER_PATIENCE_MS, NO_WORKER);
  }

  #badIframe(howMany: string): Failure {
    const frames = this.#page.frames().filter((frame) => frame.parentFrame());
    const found = frames.map((frame) => `${frame.name()} ${clip(frame.url(), 100)}`.trim());
    return failure(
      "no_page",
      `${howMany} iframe matches ${quote(this.#iframe)}. Give its name, a part of its URL or, if it has the page's origin, a CSS selector. The page has: ${found.slice(0, 10).join("; ") || "no iframes"}.`,
    );
  }
}
