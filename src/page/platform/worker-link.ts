import { expose, wrap } from "comlink";
import { CommandError } from "../../protocol/command-error.ts";
import type { LogUpdate } from "../../protocol/console-log.ts";
import { type Failure, failure } from "../../protocol/envelope.ts";
import {
  type BusApi,
  type PageApi,
  type PageEvent,
  type ServiceName,
  WORKER_GLOBAL,
  WORKER_LOST,
  type WorkerStart,
} from "../../protocol/wire.ts";
import { Batcher } from "../../util/batcher.ts";
import { Signal } from "../../util/signal.ts";
import { guardAgainstAddedThen } from "./added-then.ts";
import { realNow } from "./natives.ts";

// A worker's death raises no event, so it is told by silence. The silence is counted in ticks of the
// page's own timer, which a stalled or throttled page does not get either.
const TICK_MS = 500;
const SILENT_TICKS = 5;
const STARTING_SILENT_TICKS = 40;

// Telling the worker of a frame costs a third of a fast-forwarded one. So after each of its commands
// it hears of this many stepped frames, and from then on of one in every few milliseconds.
const FRAMES_ALL_REPORTED = 20;
const FRAME_REPORT_INTERVAL_MS = 4;

const WORKER_BLOCKED = failure(
  "worker_blocked",
  "The page could not start sameframe's worker, most likely because its Content-Security-Policy forbids it. Add `worker-src blob:` to the policy, or give Playwright `bypassCSP: true`.",
);

/** Comlink's own `Remote` type turns a promise of a union into a union of promises. */
type RemoteBus = {
  [Name in keyof BusApi]: (
    ...parameters: Parameters<BusApi[Name]>
  ) => Promise<Awaited<ReturnType<BusApi[Name]>>>;
};

/** The page's end of the link to the worker. */
export class WorkerLink {
  readonly pageId = crypto.getRandomValues(new Uint32Array(1)).join("").padStart(10, "0");
  /** What the attached Node processes can do. */
  services: readonly ServiceName[] = [];
  /** Set once the worker is gone. */
  failure: Failure | undefined;
  readonly lost = new Signal<Failure>();
  readonly events = new Batcher<PageEvent>((events) => {
    this.reporting = true;
    if (!this.failure) void this.#bus?.report(JSON.stringify(events));
    this.reporting = false;
  });
  /** True while events are sent. The stepped clock must not take that promise for the game's. */
  reporting = false;
  /** Set where a hang must be known to the frame, whatever that costs. */
  reportsEachFrame = false;
  readonly #updates = new MessageChannel();
  /** Bound early: the stepped clock takes a later `postMessage` for the game's. */
  readonly #postUpdate = this.#updates.port1.postMessage.bind(this.#updates.port1);
  #framesToReport = FRAMES_ALL_REPORTED;
  #postedAt = 0;
  #worker: Worker | undefined;
  #postToWorker: ((message: object) => void) | undefined;
  #bus: RemoteBus | undefined;
  #ticksLeft = STARTING_SILENT_TICKS;
  #busyTicks = 0;
  #watchdog: ReturnType<typeof setTimeout> | undefined;

  start(
    source: string,
    page: Pick<WorkerStart, "state" | "attached" | "reloadingInput">,
    api: Omit<PageApi, "offer">,
  ): void {
    let worker: Worker;
    try {
      const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
      worker = new Worker(url, { name: WORKER_GLOBAL });
    } catch {
      this.#lose(WORKER_BLOCKED);
      return;
    }
    // A script that was refused gives a bare event. One that throws gives an ErrorEvent.
    worker.addEventListener("error", (event: Event) => {
      if (!(event instanceof ErrorEvent)) this.#lose(WORKER_BLOCKED);
    });
    worker.addEventListener("message", () => {
      guardAgainstAddedThen();
      this.#ticksLeft = SILENT_TICKS;
    });
    document.addEventListener("readystatechange", guardAgainstAddedThen);
    this.#worker = worker;
    this.#postToWorker = worker.postMessage.bind(worker);
    const start: WorkerStart = { ...page, pageId: this.pageId, updates: this.#updates.port2 };
    worker.postMessage(start, [start.updates]);
    const offer = (services: ServiceName[]): void => {
      this.services = services;
    };
    const run: PageApi["run"] = (calls) => {
      this.#framesToReport = FRAMES_ALL_REPORTED;
      return api.run(calls);
    };
    expose({ ...api, run, offer } satisfies PageApi, worker);
    this.#bus = wrap<BusApi>(worker) as RemoteBus;
    this.#watchdog = setInterval(() => {
      if (--this.#ticksLeft + this.#busyTicks < 0) this.#lose(WORKER_LOST);
    }, TICK_MS);
  }

  /** True while a message from the worker, and the promise callbacks that follow it, are handled. */
  get handling(): boolean {
    return this.#worker !== undefined && window.event?.target === this.#worker;
  }

  frameStarted(frame: number, stepped: boolean): void {
    const thins = stepped && !this.reportsEachFrame;
    if (thins) {
      const now = realNow();
      if (--this.#framesToReport < 0 && now - this.#postedAt < FRAME_REPORT_INTERVAL_MS) return;
      this.#postedAt = now;
    }
    if (!this.failure) this.#postUpdate(thins && this.#framesToReport <= 0 ? -frame : frame);
  }

  /** On the port of commands' answers, so that it arrives before them. Comlink passes it over. */
  recorded(update: string): void {
    if (!this.failure) this.#postToWorker?.({ recorded: update });
  }

  logged(update: LogUpdate): void {
    if (!this.failure) this.#postUpdate(JSON.stringify(update));
  }

  /** Calls the worker, and rejects if it dies. `busyMs` is how long the call may keep it silent. */
  async call<Result>(ask: (bus: RemoteBus) => Promise<Result>, busyMs = 0): Promise<Result> {
    let forget = (): void => {};
    const ticks = Math.ceil(busyMs / TICK_MS);
    this.#busyTicks += ticks;
    try {
      return await new Promise<Result>((resolve, reject) => {
        const fail = ({ errorCode, error }: Failure): void =>
          reject(new CommandError(errorCode, error));
        if (this.failure || !this.#bus) return fail(this.failure ?? WORKER_LOST);
        forget = this.lost.on(fail);
        ask(this.#bus).then(resolve, reject);
      });
    } finally {
      this.#busyTicks -= ticks;
      forget();
    }
  }

  #lose(reason: Failure): void {
    clearInterval(this.#watchdog);
    this.failure ??= reason;
    this.lost.emit(this.failure);
  }
}
