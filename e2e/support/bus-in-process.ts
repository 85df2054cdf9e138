import { BusLink } from "../../src/client/bus-link.ts";
import { Client } from "../../src/client/client.ts";
import { failureOf } from "../../src/common/envelope.ts";
import { Calls } from "../../src/page/commands/calls.ts";
import { Executor } from "../../src/page/commands/executor.ts";
import { Registry } from "../../src/page/commands/registry.ts";
import { BUILT_INS } from "../../src/protocol/commands/index.ts";
import { Batcher } from "../../src/util/batcher.ts";
import { Signal } from "../../src/util/signal.ts";
import { Bus } from "../../src/worker/bus.ts";
import { Peers } from "../../src/worker/peers.ts";

const asJson = (value) => JSON.parse(JSON.stringify(value));

/**
 * The client, the worker and the page's command layer, joined without a browser, for Vitest.
 * Each built-in command answers with its parameters.
 */
export function busInProcess({ mode = "player", pageId = "1" } = {}) {
  const link = { events: new Batcher((events) => bus.report(asJson(events))) };
  const registry = new Registry({ link, play: { inSession: false, exiting: new Signal() } });
  for (const spec of BUILT_INS) registry.addBuiltIn(spec, (parameters) => parameters);
  const calls = new Calls({
    clock: { busy: undefined, frames: { count: 0 } },
    link,
    executor: new Executor({ registry, sceneChanged: new Signal(), serialize: (result) => result }),
    commandFinished: new Signal(),
    gameErrors: { collect: () => () => [], afterRejections: (then) => then() },
    failureOf,
  });
  const page = {
    run: async (offered) => JSON.stringify(await calls.run(JSON.parse(offered))),
    abort: async (id) => calls.abort(id),
    pulse: async () => 0,
  };
  const bus = new Bus(page, pageId, { mode, clock: "realtime", frame: 0, pending: [] });
  const peers = new Peers(
    (call, reply) => bus.handle(call, reply),
    () => {},
  );
  const peer = peers.connect((messages) => busLink.receive(asJson(messages)));
  const busLink = new BusLink((messages) => peer.receive(asJson(messages)));
  return {
    game: new Client(busLink),
    register: (definition) => registry.register(definition),
    command: (name, handler, rest) =>
      registry.register({ name, description: "For a test.", handler, ...rest }),
  };
}
