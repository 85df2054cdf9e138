import { type Failure, failure } from "../protocol/envelope.ts";
import type { Status } from "../protocol/status.ts";
import type { Liveness } from "./liveness.ts";
import type { Mirror } from "./mirror.ts";

/** Says whether the page can take commands, and in words why not. */
export class Readiness {
  readonly #mirror: Mirror;
  readonly #liveness: Liveness;

  constructor(mirror: Mirror, liveness: Liveness) {
    this.#mirror = mirror;
    this.#liveness = liveness;
  }

  stall(): string | undefined {
    if (!this.#liveness.stalled) return undefined;
    const { frame } = this.#mirror.state;
    return `The game is stalled since frame ${frame}: its main thread has not answered for ${this.#liveness.silentMs} ms. Look for an endless loop or a breakpoint.`;
  }

  settling(): string | undefined {
    const { pending } = this.#mirror.state;
    if (pending.length === 0) return undefined;
    return `The game is still settling, waiting for: ${pending.join("; ")}.`;
  }

  /** The answer to a command that meets the closed gate. Undefined if it may wait there. */
  refusal(mayWait: boolean): Failure | undefined {
    const { startError } = this.#mirror.state;
    if (startError) return failure("start_failed", startError);
    if (mayWait) return undefined;
    const error = `${this.settling()} The command did not run; send it again when the status is ready.`;
    return { ...failure("busy", error), status: "busy", busyReason: "settling", retryable: true };
  }

  status(): Status {
    const { state } = this.#mirror;
    const { stalled, silentMs } = this.#liveness;
    if (!stalled) return { status: this.settling() ? "settling" : "ready", ...state };
    return { status: "stalled", ...state, stalledSinceFrame: state.frame, stalledMs: silentMs };
  }
}
