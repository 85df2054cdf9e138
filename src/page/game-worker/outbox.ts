import { Signal } from "../../util/signal.ts";
import {
  type GameMessage,
  type Report,
  sendMessage,
  type WorkerSetup,
} from "../clock/sources/workers/wire.ts";
import { around } from "../platform/patch.ts";

/** What `importScripts` throws for a script that it could not get or parse. */
const LOAD_FAILURES: unknown[] = ["NetworkError", "SyntaxError"];

/** All that leaves the worker goes through here, in order: the game's messages and errors, and ours. */
export class Outbox {
  /** The game has posted a message, or thrown. */
  readonly gameSent = new Signal<GameMessage | undefined>();
  /** True until the game's script has run once. */
  #loading = true;
  #failed = false;

  constructor({ isModule, url }: WorkerSetup) {
    const post = (message: Report, transfer: Transferable[]): void => this.send(message, transfer);
    around(globalThis, "postMessage", (call, _, parameters) => {
      this.gameSent.emit(sendMessage(post, call, parameters));
    });
    around(globalThis, "close", (call) => {
      call();
      // The running code goes on to its end, and what it still posts does arrive.
      queueMicrotask(() => this.send({ kind: "closed" }));
    });
    addEventListener("error", (event) => {
      if (!event.isTrusted) return;
      event.stopImmediatePropagation();
      // Left to reach the page, which then starts the worker without us.
      this.#failed ||= this.#loading && !isModule && LOAD_FAILURES.includes(event.error?.name);
      if (!this.#failed) this.#reportError(event, url);
    });
    addEventListener("unhandledrejection", ({ reason }) => this.rejected(reason));
    setTimeout(() => {
      this.#loading = false;
      this.send({ kind: "started" });
    });
  }

  send(report: Report, transfer: Transferable[] = []): void {
    if (!this.#failed) postMessage(report, { transfer });
  }

  rejected(reason: unknown): void {
    this.#sendEither(
      { kind: "rejected", reason },
      { kind: "rejected", reason: "A worker's promise was rejected." },
    );
  }

  /** Not all that can be thrown can be sent. */
  #sendEither(full: Report, plain: Report): void {
    try {
      this.send(full);
    } catch {
      this.send(plain);
    }
  }

  /** The worker's own listeners get a copy, which shows whether they handle it. */
  #reportError(event: ErrorEvent, url: string): void {
    event.preventDefault();
    const { message, lineno, colno, error } = event;
    // An inline script is loaded from a copy, under another address.
    const isCopy = /^(blob|data):/.test(url) && /^(blob|data):/.test(event.filename);
    const where = { message, filename: isCopy ? url : event.filename, lineno, colno };
    if (!dispatchEvent(new ErrorEvent("error", { ...where, error, cancelable: true }))) return;
    this.#sendEither({ kind: "error", where, error }, { kind: "error", where });
    this.gameSent.emit(undefined);
  }
}
