import type { Canvases } from "../../../platform/canvases.ts";
import { storage } from "../../../platform/storage/copies.ts";
import { shortUrl } from "../../load-name.ts";
import type { SourceHost } from "../../source.ts";
import { Inbox } from "./inbox.ts";
import type { Launch } from "./launcher.ts";
import { relayToPlainWorker } from "./plain-worker.ts";
import { sharesMemory } from "./shared-memory.ts";
import {
  type GameMessage,
  type Order,
  portsOf,
  type Report,
  ROUNDING_MS,
  START_PATIENCE,
  sendMessage,
} from "./wire.ts";

/** Saved before they are patched. */
const { postMessage, terminate } = Worker.prototype;
const { postMessage: postToPort } = MessagePort.prototype;

interface Script extends Launch {
  url: string;
  options: WorkerOptions | undefined;
}

/** What whoever made a worker does for it. */
export interface WorkerParent {
  /** Only a page has them. */
  canvases?: Canvases;
  rejected(reason: unknown): void;
}

/** The page's end of one of the game's workers. `source.ts` explains how the two work together. */
export class SteppedWorker {
  readonly inbox: Inbox;
  ended = false;
  /** The one that runs the game's script. It differs from the game's object if we could not get in. */
  #worker: Worker;
  readonly #host: SourceHost;
  readonly #parent: WorkerParent;
  readonly #script: Script;
  readonly #orders = new MessageChannel();
  /** Those who wait for an `answer`, oldest first. */
  readonly #askers: ((bitmap?: ImageBitmap) => void)[] = [];
  /** The page's time at the worker's time 0. */
  readonly #origin: number;
  #due = Infinity;
  #hasClock = true;
  #flows = false;
  #isLive = false;
  /** Whether a `Run` is to follow the messages of the code that is running now. */
  #batching = false;
  #canvasCount = 0;
  #traffic: "none" | "asked" | "alive" = "none";

  constructor(worker: Worker, script: Script, host: SourceHost, parent: WorkerParent) {
    this.#worker = worker;
    this.#script = script;
    this.#host = host;
    this.#parent = parent;
    this.#origin = host.time.now();
    this.inbox = new Inbox(worker, host.loads, script.url);
    for (const type of ["message", "error"]) {
      worker.addEventListener(type, (event) => {
        if (!event.isTrusted) return;
        event.stopImmediatePropagation();
        event.preventDefault();
        if (event instanceof MessageEvent) this.#hear(event.data);
        // Our clock reports the game's errors itself, so this one means that it is not running.
        else this.#startPlain();
      });
    }
    this.#beginBatch();
  }

  /** Whether it has a timer, or has asked for a frame. */
  get isActive(): boolean {
    return this.#due < Infinity;
  }

  /** A sentence if it has been asked something, has never said anything, and has nothing left to do. */
  get warning(): string | undefined {
    if (this.#traffic !== "asked" || this.isActive || this.inbox.busy) return undefined;
    return `The game has had no answer from ${describeWorker(this.#script.url)}, which has nothing left to do. That is fine if it has only been set up so far.`;
  }

  postMessage(call: () => unknown, parameters: unknown[]): void {
    const message = sendMessage((...sent) => this.#order(...sent), call, parameters);
    if (this.ended) return;
    if (this.#traffic === "none") this.#traffic = "asked";
    for (const item of message.transfer) {
      if (item instanceof OffscreenCanvas) this.#handOver(item, this.#canvasCount++);
    }
    this.#noteUnseenRoutes(message);
    if (!this.#batching) this.#beginBatch();
  }

  /** Gives the worker its part of the frame, if it has any. */
  advance(): void {
    // One that was given up may still be busy, and orders must not pile up for it.
    if (this.#due > this.#now() + ROUNDING_MS || this.inbox.busy) return;
    this.inbox.beginRun();
    this.#run(true);
  }

  /** A promise that the page has been given what the worker has drawn, if it has a canvas. */
  untilShown(): Promise<unknown> | undefined {
    return this.#canvasCount > 0 ? this.#ask({ kind: "show" }) : undefined;
  }

  terminate(): void {
    terminate.call(this.#worker);
    this.inbox.discard();
    // The game wants no answer any more.
    this.#traffic = "alive";
    this.#end();
  }

  #now(): number {
    return this.#host.time.now() - this.#origin;
  }

  #order(order: Order, transfer: Transferable[] = []): void {
    postToPort.call(this.#orders.port1, order, { transfer });
  }

  #run(isFrame: boolean): void {
    if (storage.copies?.isLive && !this.#isLive) {
      this.#isLive = true;
      this.#order({ kind: "live" });
    }
    // A frame's `advance` comes before the page counts that frame.
    const frame = this.#host.frames.count + Number(isFrame);
    this.#order({ kind: "run", now: this.#now(), frame, isFrame, flows: this.#flows });
  }

  /** Messages that are posted together reach the worker before anything that the first one loads. */
  #beginBatch(): void {
    this.#batching = true;
    this.inbox.beginRun();
    queueMicrotask(() => {
      this.#batching = false;
      this.#run(false);
    });
  }

  #handOver(canvas: OffscreenCanvas, index: number): void {
    this.#traffic = "alive";
    // Once the worker is gone, what the page shows is final.
    this.#parent.canvases?.handOver(canvas, (shown) =>
      this.ended ? createImageBitmap(shown) : this.#ask({ kind: "picture", index }),
    );
  }

  /** Gives nothing if the worker's pictures do not belong to frames, or it does not answer in time. */
  #ask(order: Order): Promise<ImageBitmap | undefined> | undefined {
    if (this.ended || !this.inbox.isWaitedFor || !this.#hasClock) return undefined;
    return new Promise((resolve) => {
      const timer = setTimeout(() => resolve(undefined), this.#host.loads.timeoutMs);
      this.#askers.push((bitmap) => {
        clearTimeout(timer);
        resolve(bitmap);
      });
      // After the `Run` of any message that has just been posted.
      if (this.#batching) queueMicrotask(() => this.#order(order));
      else this.#order(order);
    });
  }

  #hear(report: Report): void {
    if (this.ended) return;
    switch (report.kind) {
      case "started":
        this.#script.release();
        postMessage.call(this.#worker, null, { transfer: [this.#orders.port2] });
        break;
      case "message":
      case "error":
        this.#traffic = "alive";
        if (report.kind === "message") this.#noteUnseenRoutes(report);
        this.inbox.add(report);
        break;
      case "done":
        this.#due = report.due;
        this.inbox.endRun(report.asked);
        break;
      case "answer":
        this.#askers.shift()?.(report.bitmap);
        break;
      case "alive":
        this.#host.loads.progressed();
        break;
      case "uncontrolled":
        this.#report(report.detail, report.source);
        break;
      case "rejected":
        this.#parent.rejected(report.reason);
        break;
      case "storage":
        storage.news.emit(report.news);
        break;
      case "closed":
        this.#end();
    }
  }

  #noteUnseenRoutes(message: GameMessage): void {
    if (portsOf(message).length > 0) this.#report("talks through a MessagePort");
    if (this.#flows || !sharesMemory(message.data)) return;
    // Such a worker may block until the page writes to that memory, so the page must not wait for it.
    this.#report("shares memory with the page, and runs on real time");
    this.#flows = true;
    this.inbox.stopWaiting();
  }

  #report(detail: string, source = "worker"): void {
    this.#host.uncontrolled(source, `${describeWorker(this.#script.url)} ${detail}`);
  }

  /** Starts the game's script again as the game asked, so that it runs or fails as it would without us. */
  #startPlain(): void {
    if (this.ended || !this.#hasClock) return;
    const { plain, options, release } = this.#script;
    this.#hasClock = false;
    terminate.call(this.#worker);
    this.inbox.discard();
    this.#worker = new Worker(plain, options);
    release();
    const hear = (report: Report): void => this.#hear(report);
    const startMs = this.#host.loads.timeoutMs * START_PATIENCE;
    relayToPlainWorker(this.#worker, this.#orders.port2, hear, startMs);
    this.#report(
      "could not be given the clock: its script did not load, or a Content-Security-Policy is in the way",
    );
  }

  #end(): void {
    this.ended = true;
    this.#due = Infinity;
    this.#script.release();
    do this.inbox.endRun(true);
    while (this.inbox.busy);
    for (const answer of this.#askers.splice(0)) answer();
    this.#orders.port1.close();
  }
}

/** A blob's URL differs on every run. */
function describeWorker(url: string): string {
  return /^(blob|data):/.test(url) ? "an inline worker" : `the worker ${shortUrl(url)}`;
}
