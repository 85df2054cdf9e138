import type { Order, Report } from "./wire.ts";

/**
 * Stands in for our clock where that could not get into a worker. All that can be known from outside
 * is that a message may be answered, so a `Run` is done once each of its messages has been.
 *
 * With `speaksFirst`, the first `Run` waits for one answer even if it brought no message.
 */
export function relayToPlainWorker(
  worker: Worker,
  orders: MessagePort,
  report: (report: Report) => void,
  speaksFirst: boolean,
): void {
  /** For each open `Run`, how many messages the worker must have sent in all. */
  const goals: number[] = [];
  let [asked, answered] = [0, 0];
  const done = (wasAsked: boolean): void =>
    report({ kind: "done", asked: wasAsked, due: Infinity });
  const endRuns = (): void => {
    if (goals.length === 0) done(false);
    for (; answered >= (goals[0] ?? Infinity); goals.shift()) done(true);
    if (goals.length === 0) asked = answered = 0;
  };

  let least = Number(speaksFirst);
  orders.onmessage = ({ data: order }: MessageEvent<Order>): void => {
    if (order.kind === "message") {
      asked++;
      worker.postMessage(order.data, order.transfer);
    } else if (order.kind === "run") {
      asked = Math.max(asked, least);
      least = 0;
      goals.push(asked);
      endRuns();
    } else report({ kind: "answer" });
  };
  worker.onmessage = ({ data, ports }): void => {
    report({ kind: "message", data, transfer: [...ports] });
    answered++;
    endRuns();
  };
  worker.onerror = (event): void => {
    event.preventDefault();
    const { message, filename, lineno, colno } = event;
    report({ kind: "error", where: { message, filename, lineno, colno } });
    // A script that could not be loaded gives a bare event, and will never run.
    if (!(event instanceof ErrorEvent)) report({ kind: "closed" });
    answered = asked;
    endRuns();
  };
}
