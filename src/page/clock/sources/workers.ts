import { around, aroundConstructor } from "../../platform/patch.ts";
import { type LoadName, shortUrl } from "../load-name.ts";
import type { SourceHost } from "../source.ts";

/** Code without these words only computes, as the workers that decode an engine's textures do. */
const MAY_NOT_REPEAT =
  /\b(Date|Temporal|performance|random|crypto|set(Timeout|Interval)|requestAnimationFrame|WebSocket|EventSource|import|importScripts|eval)\b/;
/** Saved before it is patched, so that our own reading takes no place in the game's line of loads. */
const { text: readText } = Blob.prototype;

interface Exchange {
  name: LoadName;
  /** For each answer that the worker owes, how to end that load. */
  owed: ((deliver: () => void) => void)[];
  /** A worker made from a blob often speaks first. That counts as the answer to its first message. */
  maySpeakFirst: boolean;
}

/**
 * Time stands still until a worker has answered each message. Inside the worker, time and randomness
 * are the real ones, and a message that nothing asked for can land on any frame.
 */
export function workers(host: SourceHost): void {
  const { loads, uncontrolled } = host;
  const exchanges = new WeakMap<Worker, Exchange>();
  const reportCode = watchWorkerCode(host);
  const forgive = (worker: Worker): void => {
    for (const end of exchanges.get(worker)?.owed.splice(0) ?? []) end(() => {});
  };

  aroundConstructor<Worker>("Worker", (construct, [script]) => {
    const worker = construct();
    const url = String(script);
    const name: LoadName = ["an answer from the worker", url];
    const isBlob = url.startsWith("blob:");
    const exchange = { name, owed: isBlob ? [loads.begin(name)] : [], maySpeakFirst: isBlob };
    exchanges.set(worker, exchange);
    reportCode(url);
    worker.addEventListener("error", () => forgive(worker));
    worker.addEventListener("message", (event) => {
      if (!event.isTrusted) return;
      exchange.maySpeakFirst = false;
      event.stopImmediatePropagation();
      const copy = new MessageEvent("message", { data: event.data, ports: [...event.ports] });
      const answered = exchange.owed.shift();
      if (!answered) uncontrolled("worker", `${describe(url)} sent more messages than it got`);
      // What comes after the answer must not overtake it.
      (answered ?? loads.begin(name))(() => worker.dispatchEvent(copy));
    });
    return worker;
  });
  around<Worker>(Worker.prototype, "postMessage", (call, worker) => {
    call();
    // Our own worker was made before this patch.
    const exchange = exchanges.get(worker);
    if (!exchange) return;
    if (!exchange.maySpeakFirst) exchange.owed.push(loads.begin(exchange.name));
    exchange.maySpeakFirst = false;
  });
  around<Worker>(Worker.prototype, "terminate", (call, worker) => {
    call();
    forgive(worker);
  });
  aroundConstructor("SharedWorker", (construct, [script]) => {
    const worker = construct();
    uncontrolled("worker", `${describe(String(script))} is shared, and runs on real time`);
    return worker;
  });
}

/** Returns a function that reports a new worker, unless its code can be read and only computes. */
function watchWorkerCode({ loads, uncontrolled }: SourceHost): (url: string) => void {
  const blobs = new Map<unknown, Blob>();
  around(URL, "createObjectURL", (call, _, [source]) => {
    const url = call();
    if (source instanceof Blob) blobs.set(url, source);
    return url;
  });
  around(URL, "revokeObjectURL", (call, _, [url]) => {
    blobs.delete(url);
    return call();
  });

  return (url) => {
    const report = (): void =>
      uncontrolled("worker", `${describe(url)} has its own time and randomness`);
    const blob = blobs.get(url);
    if (!blob) return report();
    const check = (code: string): unknown => MAY_NOT_REPEAT.test(code) && report();
    void readText.call(blob).then(check, report).finally(loads.hold("a worker's code"));
  };
}

/** A blob's URL differs on every run. */
function describe(url: string): string {
  return /^(blob|data):/.test(url) ? "an inline worker" : shortUrl(url);
}
