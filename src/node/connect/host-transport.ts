import { once } from "node:events";
import type { Socket } from "node:net";
import { WebSocket } from "ws";
import { BusLink, unanswered } from "../../client/bus-link.ts";
import type { Transport } from "../../client/transport.ts";
import { failureOf } from "../../common/envelope.ts";
import { CommandError } from "../../protocol/command-error.ts";
import { type Envelope, failure } from "../../protocol/envelope.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { BusCall, FromBus } from "../../protocol/wire.ts";
import { onBatch } from "../host/batches.ts";
import type { Descriptor } from "../host/descriptor.ts";
import { HOST_STOPPED } from "../host/host-stopped.ts";
import { LOOPBACK } from "../host/ports.ts";
import { type ConnectOptions, chooseHost, findHosts } from "./find-host.ts";
import { staleHost } from "./http-call.ts";

const CLOSED = failure("connection_closed", "This connection was closed. Call connect() again.");

/** Reaches a host's pages. If the host restarts, the next call finds it again. */
export class HostTransport implements Transport {
  readonly #options: ConnectOptions;
  #link: Promise<BusLink> | undefined;
  #host: Descriptor | undefined;
  #stream: Socket | undefined;
  #inFlight = 0;
  #closed = false;

  constructor(options: ConnectOptions) {
    this.#options = options;
  }

  open(): Promise<BusLink> {
    this.#link ??= this.#dial().catch((thrown: unknown) => {
      this.#link = undefined;
      throw thrown;
    });
    return this.#link;
  }

  async send(call: BusCall, signal?: AbortSignal): Promise<Envelope> {
    if (this.#closed) return unanswered(call, CLOSED);
    // Following an armed wait is no reason for a script to go on running.
    const weight = call.op === "waitEnd" ? 0 : 1;
    this.#count(weight);
    try {
      return await (await this.open()).send(call, signal);
    } catch (thrown) {
      return unanswered(call, failureOf(thrown));
    } finally {
      this.#count(-weight);
    }
  }

  async close(): Promise<void> {
    this.#closed = true;
    (await this.#link?.catch(() => undefined))?.close(CLOSED, true);
    this.#stream?.destroy();
  }

  /** An idle connection does not keep a script from ending. */
  #count(change: number): void {
    this.#inFlight += change;
    if (this.#inFlight > 0) this.#stream?.ref();
    else this.#stream?.unref();
  }

  async #dial(): Promise<BusLink> {
    const { page } = this.#options;
    const host = await chooseHost(this.#candidates(), page);
    const query = page ? `?${new URLSearchParams({ page })}` : "";
    const socket = new WebSocket(`ws://${LOOPBACK}:${host.port}/api/link${query}`, {
      headers: { authorization: `Bearer ${host.token}` },
      handshakeTimeout: LIMITS.host.greetingMs,
      maxPayload: 0,
    });
    const link = new BusLink((messages) => socket.send(JSON.stringify(messages)));
    onBatch<FromBus>(socket, (messages) => link.receive(messages));
    socket.on("upgrade", (response) => {
      this.#stream = response.socket;
    });
    await once(socket, "open").catch(() => Promise.reject(staleHost(host)));
    socket.on("close", () => {
      this.#link = undefined;
      link.close(HOST_STOPPED, true);
    });
    this.#host = host;
    this.#count(0);
    return link;
  }

  /** Once it has had a host, it takes only that one's successor: another may hold another game. */
  #candidates(): Descriptor[] {
    const last = this.#host;
    const hosts = findHosts(this.#options).filter(
      ({ port, pid }) => !last || port === last.port || pid === last.pid,
    );
    if (hosts.length > 0) return hosts;
    throw new CommandError("no_host", "This connection's host has stopped. Call connect() again.");
  }
}
