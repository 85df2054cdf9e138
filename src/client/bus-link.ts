import { settle, shapeEnvelope } from "../common/envelope.ts";
import { commandNameOf, isWaitRequest } from "../common/request.ts";
import { bareWaitResult } from "../protocol/commands/wait.ts";
import type { Envelope, Failure } from "../protocol/envelope.ts";
import type { BusCall, FromBus, HostServices, ServiceName, ToBus } from "../protocol/wire.ts";
import { Batcher } from "../util/batcher.ts";
import { onAbort } from "./on-abort.ts";
import type { Transport } from "./transport.ts";

interface InFlight {
  call: BusCall;
  resolve(outcome: Envelope): void;
}

const frames = new WeakMap<Envelope, number>();

/** The frame that the game was on as it gave this answer. None if the answer is not the game's. */
export function frameOf(answer: Envelope): number | undefined {
  return frames.get(answer);
}

/** A client's link to the worker of one page load. Each call gets one answer and is never resent. */
export class BusLink implements Transport {
  readonly #outbox: Batcher<ToBus>;
  readonly #services: Partial<HostServices>;
  readonly #inFlight = new Map<number, InFlight>();
  #recorded: ((updates: string[]) => void) | undefined;
  #lastId = 0;
  #closed: Failure | undefined;

  constructor(post: (messages: ToBus[]) => void, services: Partial<HostServices> = {}) {
    this.#outbox = new Batcher((messages) => (this.#closed ? undefined : post(messages)));
    this.#services = services;
    const offered = Object.keys(services) as ServiceName[];
    if (offered.length > 0) this.#outbox.push({ type: "offer", services: offered });
  }

  send(call: BusCall, signal?: AbortSignal): Promise<Envelope> {
    if (this.#closed) return Promise.resolve(unanswered(call, this.#closed));
    const id = ++this.#lastId;
    const answer = new Promise<Envelope>((resolve) => this.#inFlight.set(id, { call, resolve }));
    this.#outbox.push({ type: "call", id, call });
    if (!signal) return answer;
    const cancel = (): void => this.#outbox.push({ type: "cancel", id });
    if (signal.aborted) cancel();
    return answer.finally(onAbort(signal, cancel));
  }

  /** From now on `listener` gets each `RunUpdate` as JSON, beginning with the run so far. */
  followRun(listener: (updates: string[]) => void): void {
    this.#recorded = listener;
    this.#outbox.push({ type: "followRun" });
  }

  receive(messages: FromBus[]): void {
    for (const message of messages) {
      if (message.type === "serve") {
        void this.#serve(message.id, message.service, message.input);
      } else if (message.type === "recorded") {
        this.#recorded?.(message.updates);
      } else {
        if (message.frame !== undefined) frames.set(message.outcome, message.frame);
        this.#inFlight.get(message.id)?.resolve(message.outcome);
        this.#inFlight.delete(message.id);
      }
    }
  }

  /** Answers every call in flight, and every later one. With `interrupts`, waits end as such. */
  close(reason: Failure, interrupts = false): void {
    this.#closed ??= reason;
    for (const { call, resolve } of this.#inFlight.values()) {
      resolve(interrupts ? lostCall(call, reason) : unanswered(call, reason));
    }
    this.#inFlight.clear();
  }

  async #serve(id: number, name: ServiceName, input: unknown): Promise<void> {
    const outcome = await settle<unknown>(() => this.#services[name]?.(input as never));
    this.#outbox.push({ type: "served", id, outcome });
  }
}

/** The answer to a call whose page went away: a wait is interrupted, and anything else fails. */
export function lostCall(call: BusCall, reason: Failure): Envelope {
  const isWait = call.op === "exec" && isWaitRequest(call.request);
  return unanswered(call, isWait ? interruption(call, reason) : reason);
}

function interruption({ request }: BusCall & { op: "exec" }, { error }: Failure): Envelope {
  const { wait_id: waitId } = (("parameters" in request && request.parameters) || {}) as {
    wait_id?: string;
  };
  return {
    success: true,
    result: bareWaitResult("interrupted", { error, ...(waitId && { waitId }) }),
  };
}

/** Stands in for an answer that the bus will never give, and honours options such as `verbose`. */
export function unanswered(call: BusCall, outcome: Envelope): Envelope {
  if (call.op !== "exec") return outcome;
  const execution = { command: commandNameOf(call.request), executionTimeMs: null };
  return shapeEnvelope(outcome, call.request, execution);
}
