import type { Transport } from "../../../client/transport.ts";
import type { WaitResult } from "../../../protocol/commands/wait.ts";
import { type Envelope, type Failure, failure } from "../../../protocol/envelope.ts";
import type { JobTicket } from "../../../protocol/job.ts";
import type { BusCall } from "../../../protocol/wire.ts";
import type { Runner } from "./runner.ts";
import { showAsStep } from "./steps.ts";

/** One test's way to its game. It shows commands as steps, and notes what the test may overlook. */
export class TestTransport implements Transport {
  /** What commands warned of. `call` gives only their results. */
  readonly warnings = new Set<string>();
  /** The waits whose ending no reply has told to the test. */
  readonly openWaits = new Set<string>();
  /** The same for jobs. */
  readonly openJobs = new Set<string>();
  /** How many commands have no answer yet. */
  running = 0;
  readonly #transport: Transport;
  readonly #runner: Runner;
  readonly #cancel = new AbortController();
  #ended: Failure | undefined;

  constructor(transport: Transport, runner: Runner) {
    this.#transport = transport;
    this.#runner = runner;
  }

  async send(call: BusCall, signal?: AbortSignal): Promise<Envelope> {
    if (this.#ended) return this.#ended;
    if (call.op !== "exec") return this.#noteJob(await this.#transport.send(call, signal));
    // Sent before the step begins, so that commands sent at once keep their order.
    const answer = this.#exec(call, signal);
    await showAsStep(this.#runner, call.request, answer);
    return answer;
  }

  /** Fails the calls in flight and all later ones with `message`, which frees the game's queue. */
  end(message: string): void {
    this.#ended = failure("canceled", message);
    this.#cancel.abort();
  }

  async #exec(call: BusCall, signal?: AbortSignal): Promise<Envelope> {
    const signals = signal ? [signal, this.#cancel.signal] : [this.#cancel.signal];
    this.running++;
    const answer = await this.#transport.send(call, AbortSignal.any(signals));
    this.running--;
    for (const warning of answer.warnings ?? []) this.warnings.add(warning);
    if (!answer.success) return this.#ended ?? answer;
    const { waitId, state } = Object(answer.result) as Partial<WaitResult>;
    if (waitId && state === "pending") this.openWaits.add(waitId);
    else if (waitId) this.openWaits.delete(waitId);
    return this.#noteJob(answer);
  }

  #noteJob(answer: Envelope): Envelope {
    const { jobId, state } = Object(answer.success && answer.result) as Partial<JobTicket>;
    if (jobId && (state === "queued" || state === "running")) this.openJobs.add(jobId);
    else if (jobId) this.openJobs.delete(jobId);
    return answer;
  }
}
