import { setTimeout as sleep } from "node:timers/promises";
import type { Page, Worker } from "playwright-core";
import { BusLink, unanswered } from "../../client/bus-link.ts";
import { pollOver } from "../../client/long-poll.ts";
import type { Transport } from "../../client/transport.ts";
import { type Envelope, type Failure, failure } from "../../protocol/envelope.ts";
import type { ClockReport } from "../../protocol/status.ts";
import { type BusCall, type HostServices, WORKER_LOST } from "../../protocol/wire.ts";
import { Signal } from "../../util/signal.ts";
import { sendAcrossReload } from "../across-reload.ts";
import { KeptRun } from "../kept-run.ts";
import { WaitingCalls } from "../waiting-calls.ts";
import { Diagnosis } from "./diagnosis.ts";
import { endpointOf } from "./worker-endpoint.ts";

const RELOADED = failure(
  "page_reloaded",
  "The page reloaded or navigated. A command in flight may have taken effect, and was not sent again.",
);
const CLOSED = failure("page_closed", "The page was closed or crashed.");

/** Asking costs the page work, so a worker that starts as usual has come by the first time. */
const POLL_MS = 250;

/**
 * Carries calls to the game in a Playwright page. Each page load starts a new worker, and gets a
 * new link to it. While there is none, calls wait here, and are failed once the page shows that no
 * worker will come.
 */
export class PageTransport implements Transport {
  /** Fires as the clock's report changes. Asking for it later would miss what a reload has erased. */
  readonly clockReported = new Signal<ClockReport>();
  /** Fires with `true` before a step of several frames is sent, and `false` before its caller goes on. */
  readonly stepping = new Signal<boolean>();
  readonly #page: Page;
  readonly #services: HostServices;
  readonly #inIframe: boolean;
  readonly #diagnosis: Diagnosis;
  /** One for each live worker. Several iframes may match, and then none is the game. */
  readonly #links = new Set<BusLink>();
  readonly #waiting = new WaitingCalls<BusLink | Failure>();
  readonly #kept = new KeptRun();
  #closed = false;

  constructor(page: Page, services: HostServices, iframe?: string) {
    this.#page = page;
    this.#services = services;
    this.#inIframe = iframe !== undefined;
    this.#diagnosis = new Diagnosis(page, iframe);
    page.on("worker", (worker) => void this.#connect(worker));
    page.on("close", () => this.#close());
    page.on("crash", () => this.#close());
  }

  /** The index of the page load in its run. */
  get load(): number {
    return this.#kept.load;
  }

  get restarts(): number {
    return this.#kept.restarts;
  }

  send(call: BusCall, signal?: AbortSignal): Promise<Envelope> {
    if (call.op === "recording") return this.#kept.recording(call, () => this.#send(call, signal));
    if (!stepsSeveralFrames(call)) return sendAcrossReload(call, (one) => this.#send(one, signal));
    this.stepping.emit(true);
    return this.#send(call, signal).finally(() => this.stepping.emit(false));
  }

  #send(call: BusCall, signal?: AbortSignal): Promise<Envelope> {
    if (this.#closed) return Promise.resolve(unanswered(call, CLOSED));
    if (this.#link) return this.#link.send(call, signal);
    if (this.#waiting.empty) void this.#watch();
    return this.#waiting.add(call, signal, async (rest, link) =>
      link instanceof BusLink ? link.send(rest, signal) : unanswered(rest, link),
    );
  }

  get #link(): BusLink | undefined {
    return this.#links.size === 1 ? this.#links.values().next().value : undefined;
  }

  async #connect(worker: Worker): Promise<void> {
    const endpoint = await endpointOf(this.#page, worker);
    if (!endpoint || this.#closed) return;
    const end = (): void => void this.#end(link, endpoint.pageId);
    const link: BusLink = new BusLink(
      pollOver(endpoint.exchange, () => link, end),
      this.#services,
    );
    this.#kept.follow(link);
    worker.on("close", end);
    if (!this.#inIframe) this.#closeLinks(RELOADED);
    this.#links.add(link);
    this.#release(this.#link);
    void this.#followClock(link);
  }

  /** Runs until the link closes. */
  async #followClock(link: BusLink, known: ClockReport = {}): Promise<void> {
    const reply = await link.send({ op: "clockReport", known });
    if (!reply.success) return;
    this.clockReported.emit(reply.result as ClockReport);
    void this.#followClock(link, reply.result as ClockReport);
  }

  /** A worker ends with its page load, or alone if something terminates it. */
  async #end(link: BusLink, pageId: string): Promise<void> {
    if (!this.#links.delete(link)) return;
    this.#release(this.#link);
    const terminated = await this.#diagnosis.workerWasTerminated(pageId);
    if (this.#closed) link.close(CLOSED, true);
    else if (terminated) link.close(WORKER_LOST);
    else link.close(RELOADED, true);
  }

  #close(): void {
    this.#closed = true;
    this.#closeLinks(CLOSED);
    this.#release(CLOSED);
  }

  #closeLinks(reason: Failure): void {
    for (const link of this.#links) link.close(reason, true);
    this.#links.clear();
  }

  /** Sends the waiting calls over the link, or answers them with the failure. */
  #release(link: BusLink | Failure | undefined): void {
    if (link) this.#waiting.release(link);
  }

  /** While calls wait, keeps asking the page why it has no worker, so that none waits for ever. */
  async #watch(): Promise<void> {
    const since = Date.now();
    const stillWaiting = this.#waiting.watch();
    for (await sleep(POLL_MS); stillWaiting(); await sleep(POLL_MS)) {
      const reason = await this.#diagnosis.reasonToGiveUp(this.#links.size, Date.now() - since);
      if (stillWaiting()) this.#release(reason);
    }
  }
}

function stepsSeveralFrames(call: BusCall): boolean {
  const { command, parameters } = Object(call.op === "exec" && call.request);
  return command === "editor_step" && parameters?.frames > 1;
}
