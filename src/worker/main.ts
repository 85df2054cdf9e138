import { type Endpoint, expose, wrap } from "comlink";
import { settle } from "../common/envelope.ts";
import {
  type BusApi,
  type PageApi,
  WORKER_GLOBAL,
  type WorkerEndpoint,
  type WorkerStart,
} from "../protocol/wire.ts";
import { Bus } from "./bus.ts";
import { encodePng } from "./encode-png.ts";
import { joinHost } from "./host-link.ts";
import { longPoll } from "./long-poll.ts";
import { Peers } from "./peers.ts";

function start({ pageId, state, attached, reloadingInput, updates }: WorkerStart): WorkerEndpoint {
  const page = wrap<PageApi>(self as Endpoint);
  const bus = new Bus(page, pageId, state);
  bus.reloadingInput = reloadingInput;
  const peers = new Peers(
    (call, reply) => bus.handle(call, (outcome) => reply(outcome, bus.mirror.state.frame)),
    (services) => void page.offer(services),
    bus.run,
  );
  const endpoint: WorkerEndpoint = { pageId, exchange: longPoll(peers) };
  // Playwright connects a moment after the page starts. A command from the page or a host must find its
  // screenshots there, and its capture folder first in line.
  const served = attached ? peers.untilServed() : Promise.resolve();
  const exchange = longPoll(peers);
  const api: BusApi = {
    report: (events) => bus.report(JSON.parse(events)),
    exchange: (messages) => served.then(() => exchange(messages)),
    encode: (pixels, order) => settle(() => encodePng(pixels, order)),
    serve: (service, input) => peers.serve(service, input),
    joinHost: (url) => void served.then(() => joinHost(peers, url)),
    queued: () => bus.queue.waitingNames(),
  };
  updates.onmessage = ({ data }: MessageEvent<number | string>): void =>
    typeof data === "number"
      ? bus.frameStarted(Math.abs(data), data < 0)
      : bus.logged(JSON.parse(data));
  self.addEventListener("message", ({ data }) => data.recorded && bus.run.update(data.recorded));
  expose(api);
  return endpoint;
}

const endpoint = new Promise<WorkerEndpoint>((resolve) => {
  self.addEventListener("message", ({ data }) => resolve(start(data)), { once: true });
});
Object.assign(self, { [WORKER_GLOBAL]: endpoint });
