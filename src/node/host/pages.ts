import { randomBytes } from "node:crypto";
import { lostCall, unanswered } from "../../client/bus-link.ts";
import type { Transport } from "../../client/transport.ts";
import { type Envelope, type Failure, failure } from "../../protocol/envelope.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { Status } from "../../protocol/status.ts";
import type { BusCall } from "../../protocol/wire.ts";
import { sendAcrossReload } from "../across-reload.ts";
import { KeptRun } from "../kept-run.ts";
import { CANCELED, WaitingCalls } from "../waiting-calls.ts";
import { HOST_STOPPED } from "./host-stopped.ts";
import { ambiguousPage, matchPages, type PageSummary, unknownPage } from "./page-choice.ts";

const RELOADING = failure("page_reloaded", "The page is reloading, or has just been closed.");

interface Tab extends PageSummary {
  /** Undefined between one page load and the next. */
  transport: Transport | undefined;
  evict(): void;
}

/** A letter first, so that a name is never taken for a number or for a port in a URL. */
export function newPageName(): string {
  return `p${randomBytes(3).toString("hex")}`;
}

/** The tabs that a host serves. It sends each call to the one that was meant, or to none. */
export class Pages {
  readonly kept = new KeptRun();
  readonly #tabs = new Map<string, Tab>();
  readonly #gameUrl: () => string | undefined;
  readonly #waiting = new WaitingCalls();
  readonly #inFlight = new Set<() => void>();
  #stopped = false;

  constructor(gameUrl: () => string | undefined) {
    this.#gameUrl = gameUrl;
  }

  /**
   * Returns the function for leaving. `evict` is called when the tab's next page load joins, since
   * one that the browser has frozen in its history may never leave by itself.
   */
  join(page: string, url: string, transport: Transport, evict = (): void => {}): () => void {
    const tab: Tab = { page, url, transport, evict };
    this.#tabs.get(page)?.evict();
    this.#tabs.set(page, tab);
    this.#waiting.release();
    return () => {
      tab.transport = undefined;
      setTimeout(() => {
        if (this.#tabs.get(page) === tab) this.#tabs.delete(page);
        this.#waiting.release();
      }, LIMITS.host.reloadMs).unref();
    };
  }

  send(call: BusCall, wanted?: string, signal?: AbortSignal): Promise<Envelope> {
    const send = (): Promise<Envelope> =>
      sendAcrossReload(call, (one) => this.#send(one, wanted, signal));
    // A page that Playwright has opened keeps its own runs.
    return call.op === "recording" && this.kept.hasRun ? this.kept.recording(call, send) : send();
  }

  #send(call: BusCall, wanted?: string, signal?: AbortSignal): Promise<Envelope> {
    return new Promise((resolve) => {
      const cancel = new AbortController();
      const abort = (): void => cancel.abort();
      const finish = (outcome: Envelope): void => {
        this.#inFlight.delete(interrupt);
        signal?.removeEventListener("abort", abort);
        resolve(outcome);
      };
      const interrupt = (): void => {
        abort();
        finish(lostCall(call, HOST_STOPPED));
      };
      this.#inFlight.add(interrupt);
      signal?.addEventListener("abort", abort);
      if (signal?.aborted) abort();
      if (this.#stopped) interrupt();
      else void this.#route(call, wanted, cancel.signal).then(finish);
    });
  }

  list(): Promise<PageSummary[]> {
    const describe = async ({ page, url, transport }: Tab): Promise<PageSummary> => {
      const reply = await transport?.send({ op: "status" });
      const known = reply?.success ? (reply.result as Status | null) : null;
      return { page, url, pageId: known?.pageId, status: known?.status ?? "disconnected" };
    };
    return Promise.all([...this.#tabs.values()].map(describe));
  }

  /** Cancels and answers every call in flight. */
  stop(): void {
    this.#stopped = true;
    for (const interrupt of this.#inFlight) interrupt();
  }

  async #route(call: BusCall, wanted: string | undefined, signal: AbortSignal): Promise<Envelope> {
    const chosen = this.#choose(wanted);
    if (signal.aborted) return unanswered(call, CANCELED);
    if ("send" in chosen) return chosen.send(call, signal);
    if (chosen !== RELOADING || call.op === "status") return unanswered(call, chosen);
    return this.#waiting.add(call, signal, (rest) => this.#route(rest, wanted, signal));
  }

  #choose(wanted: string | undefined): Transport | Failure {
    const tabs = [...this.#tabs.values()];
    const matches = matchPages(tabs, wanted);
    const present = matches.filter(({ transport }) => transport);
    if (present.length > 1) return ambiguousPage(present.map(summary));
    // While one of two tabs reloads, the other must not get its commands.
    if (matches.length > present.length) return RELOADING;
    if (present[0]?.transport) return present[0].transport;
    if (wanted && tabs.length > 0) return unknownPage(wanted, tabs.map(summary));
    const url = this.#gameUrl() ?? "<url>";
    const error = `No game is open. Load ${url} in a browser, or run "sameframe open ${url}".`;
    return { ...failure("no_page", error), retryable: true };
  }
}

function summary({ page, url }: Tab): PageSummary {
  return { page, url };
}
