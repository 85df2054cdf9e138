// Runs in each of the game's workers, before the game's script. `clock/sources/workers/source.ts`
// explains what for.
import { eventOf, type Order, type WorkerSetup } from "../clock/sources/workers/wire.ts";
import { hidePatchSources } from "../platform/patch.ts";
import { painted } from "../platform/renders.ts";
import { storage } from "../platform/storage/copies.ts";
import { watchDatabases } from "../platform/storage/databases.ts";
import { makeStoragePrivate } from "../platform/storage/private-storage.ts";
import { restoreAddress } from "./address.ts";
import { Outbox } from "./outbox.ts";
import { Pictures } from "./pictures.ts";
import { WorkerClock } from "./worker-clock.ts";

/** The build makes this script a function of it. */
declare const setup: WorkerSetup;

// A worker that is started from a blob, as this one is, inherits the page's Content-Security-Policy,
// and one from a URL does not. Under a strict policy this throws, and the page starts the worker as is.
if (setup.url.startsWith("http")) new Function("");

hidePatchSources();
if (setup.copies) makeStoragePrivate(globalThis, setup.copies);
const outbox = new Outbox(setup);
const pictures = new Pictures();
const clock = new WorkerClock(setup, outbox, pictures);
restoreAddress(setup.url);
watchDatabases();
storage.news.on((news) => outbox.send({ kind: "storage", news }));

let messages: MessageEvent[] = [];
function take(order: Order): void {
  if (order.kind === "message") {
    pictures.adopt(order.transfer);
    messages.push(eventOf(order));
  } else if (order.kind === "run") {
    clock.run(order, messages);
    messages = [];
  } else if (order.kind === "live") {
    if (setup.copies) setup.copies.isLive = true;
  } else {
    clock.inTurn(async () => {
      const bitmap = await (order.kind === "show" ? painted() : pictures.take(order.index));
      outbox.send({ kind: "answer", bitmap }, bitmap ? [bitmap] : []);
    });
  }
}

// The browser itself brings one message only. It holds the port with the page's orders.
addEventListener("message", (event) => {
  if (!event.isTrusted) return;
  event.stopImmediatePropagation();
  const [orders] = event.ports;
  if (orders) orders.onmessage = ({ data }): void => take(data);
});
