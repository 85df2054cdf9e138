import { untilReady } from "../../client/ready.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { Status } from "../../protocol/status.ts";
import { NodeClient } from "../recording-file.ts";
import type { ConnectOptions } from "./find-host.ts";
import { HostTransport } from "./host-transport.ts";

export * from "../../client/index.ts";
export * from "../../replay/index.ts";
export type { ConnectOptions };

/** The client for a game that a dev server or `sameframe open` hosts. */
export interface Connection extends NodeClient {
  /** Resolves when a page is open and its game is ready. `timeout` is in milliseconds. */
  ready(options?: { timeout?: number }): Promise<Status>;
  /** Cancels the calls in flight. A script need not call it in order to end. */
  close(): Promise<void>;
}

/** Finds the project's running host. Rejects with `no_host` if there is none. */
export async function connect(options: ConnectOptions = {}): Promise<Connection> {
  const transport = new HostTransport(options);
  await transport.open();
  const client = new NodeClient(transport);
  return Object.assign(client, {
    ready: ({ timeout = LIMITS.readyTimeoutMs } = {}) =>
      untilReady(client, timeout, ["no_page", "unknown_page"]),
    close: () => transport.close(),
  });
}
