import type { Order, Report } from "./wire.ts";

/**
 * Stands in for our clock where that could not get into a worker. All that can be known from outside
 * is that a message may be answered, so a `Run` is done once each of its messages has been.
 *
 * A script may also speak first, or fail to load. So the first `Run` waits for one answer even if it
 * brought no message, though only for `startMs`.
 */
export function relayToPlainWorker(
  worker: Worker,
  orders: MessagePort,
  report: (report: Report) => void,
  startMs: number,
): void {
  /** For each open `Run`, how many messages the worker must have sent in all. */
  const goals: number[] = [];
  let [asked, answered] = [0, 0];
  const done = (wasAsked: boolean): void =>
    report({ kind: "done", asked: wasAsked, due: Infinity });
  const endRuns = (): void => {
    if (starting) return;
    if (goals.length === 0) done(false);
    for (; answered >= (goals[0] ?? Infinity); goals.shift()) done(true);
    if (goals.length === 0) asked = answered = 0;
  };

  let starting = true;
  const silence = setTimeout(() => {
    starting = false;
    if (goals.length > 0) endRuns();
  }, startMs);
  const heard = (): void => {
    starting = false;
    clearTimeout(silence);
    endRuns();
  };

  orders.onmessage = ({ data: order }: MessageEvent<Order>): void => {
    if (order.kind === "message") {
      asked++;
      worker.postMessage(order.data, order.transfer);
    } else if (order.kind === "run") {
      goals.push(asked);
      endRuns();
    } else if (order.kind !== "live") report({ kind: "answer" });
  };
  worker.onmessage = ({ data, ports }): void => {
    report({ kind: "message", data, transfer: [...ports] });
    answered++;
    heard();
  };
  worker.onerror = (event): void => {
    event.preventDefault();
    const { message, filename, lineno, colno } = event;
    report({ kind: "error", where: { message, filename, lineno, colno } });
    // A script that could not be loaded gives a bare event, and will never run.
    if (!(event instanceof ErrorEvent)) report({ kind: "closed" });
    answered = asked;
    heard();
  };
}
