import type { Envelope } from "../protocol/envelope.ts";
import type { BusCall } from "../protocol/wire.ts";

/** How a client reaches the bus. It never rejects: a lost link is a failure like any other. */
export interface Transport {
  /** Aborting `signal` cancels the command in the game. */
  send(call: BusCall, signal?: AbortSignal): Promise<Envelope>;
}
