import { type Envelope, failure } from "../protocol/envelope.ts";
import type { BusCall, FromBus, ServiceName, ToBus } from "../protocol/wire.ts";
import { Batcher } from "../util/batcher.ts";
import { RunFeed, type RunSource } from "./run-feed.ts";

/** Takes a call, calls `reply` exactly once, and may return a way to cancel it. */
export type CallHandler = (
  call: BusCall,
  reply: (outcome: Envelope, frame: number) => void,
) => (() => void) | undefined;

/** The worker's end of one client's link. */
class Peer {
  services: ServiceName[] = [];
  readonly #outbox: Batcher<FromBus>;
  readonly #feed: RunFeed | undefined;
  readonly #handle: CallHandler;
  readonly #changed: () => void;
  readonly #cancels = new Map<number, (() => void) | undefined>();
  readonly #serving = new Map<number, (outcome: Envelope) => void>();
  #lastId = 0;

  constructor(
    send: (messages: FromBus[]) => void,
    handle: CallHandler,
    changed: () => void,
    run: RunSource | undefined,
  ) {
    this.#feed = run && new RunFeed(run, send);
    this.#outbox = new Batcher((messages) => send([...(this.#feed?.take() ?? []), ...messages]));
    this.#handle = handle;
    this.#changed = changed;
  }

  receive(messages: ToBus[]): void {
    for (const message of messages) {
      if (message.type === "call") this.#call(message.id, message.call);
      else if (message.type === "cancel") this.#cancels.get(message.id)?.();
      else if (message.type === "served") this.#serving.get(message.id)?.(message.outcome);
      else if (message.type === "followRun") this.#feed?.start();
      else {
        this.services = message.services;
        this.#changed();
      }
    }
  }

  async serve(service: ServiceName, input: unknown): Promise<Envelope> {
    const id = ++this.#lastId;
    this.#outbox.push({ type: "serve", id, service, input });
    const outcome = await new Promise<Envelope>((resolve) => this.#serving.set(id, resolve));
    this.#serving.delete(id);
    return outcome;
  }

  /** Cancels the client's calls, which frees the queue, and fails what it was asked to do. */
  close(): void {
    this.#feed?.stop();
    for (const cancel of this.#cancels.values()) cancel?.();
    for (const answer of this.#serving.values())
      answer(failure("no_host", "The Node host went away."));
  }

  #call(id: number, call: BusCall): void {
    this.#cancels.set(id, undefined);
    const cancel = this.#handle(call, (outcome, frame) => {
      this.#cancels.delete(id);
      this.#outbox.push({ type: "reply", id, outcome, frame });
    });
    if (this.#cancels.has(id)) this.#cancels.set(id, cancel);
  }
}

/** Every client of the bus, and the services that the Node ones offer. */
export class Peers {
  readonly #peers = new Set<Peer>();
  readonly #handle: CallHandler;
  readonly #offered: (services: ServiceName[]) => void;
  readonly #run: RunSource | undefined;
  readonly #awaitingServices: (() => void)[] = [];

  constructor(handle: CallHandler, offered: (services: ServiceName[]) => void, run?: RunSource) {
    this.#run = run;
    this.#handle = handle;
    this.#offered = offered;
  }

  connect(send: (messages: FromBus[]) => void): Peer {
    const peer = new Peer(send, this.#handle, () => this.#announce(), this.#run);
    this.#peers.add(peer);
    return peer;
  }

  disconnect(peer: Peer): void {
    this.#peers.delete(peer);
    peer.close();
    this.#announce();
  }

  /** The peer that connected first serves, so Playwright's capture folder wins over a host's. */
  async serve(service: ServiceName, input: unknown): Promise<Envelope> {
    const peer = [...this.#peers].find(({ services }) => services.includes(service));
    if (!peer) return failure("no_host", `No Node process is attached that can ${service}.`);
    return peer.serve(service, input);
  }

  /** Resolves when a peer next offers a service. */
  untilServed(): Promise<void> {
    return new Promise((resolve) => this.#awaitingServices.push(resolve));
  }

  #announce(): void {
    const offered = [...this.#peers].flatMap(({ services }) => services);
    this.#offered(offered);
    if (offered.length > 0) for (const listener of this.#awaitingServices.splice(0)) listener();
  }
}
