import { frameOf } from "../../../client/bus-link.ts";
import type { Transport } from "../../../client/transport.ts";
import type { WaitResult } from "../../../protocol/commands/wait.ts";
import { type Envelope, type Failure, failure } from "../../../protocol/envelope.ts";
import type { JobTicket } from "../../../protocol/job.ts";
import { LIMITS } from "../../../protocol/limits.ts";
import type { Position } from "../../../protocol/recording.ts";
import type { BusCall } from "../../../protocol/wire.ts";
import type { PageTransport } from "../page-transport.ts";
import type { Runner } from "./runner.ts";
import { showAsStep } from "./steps.ts";

/** A step in the trace, and the frame on which it ended, if the game answered it. */
export interface TracedStep {
  stepId: string;
  position: Position | undefined;
}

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
  readonly #transport: PageTransport;
  readonly #runner: Runner;
  readonly #cancel = new AbortController();
  readonly #steps: (TracedStep & { restarts: number })[] = [];
  #ended: Failure | undefined;

  constructor(transport: PageTransport, runner: Runner) {
    this.#transport = transport;
    this.#runner = runner;
  }

  /** If the test is traced: its latest steps, as far as the recording still holds their frames. */
  get steps(): TracedStep[] {
    return this.#steps.filter(({ restarts }) => restarts === this.#transport.restarts);
  }

  async send(call: BusCall, signal?: AbortSignal): Promise<Envelope> {
    if (this.#ended) return this.#ended;
    if (call.op !== "exec") {
      const answer = await this.#transport.send(call, signal);
      return answer.success ? this.#noteJob(answer) : (this.#ended ?? answer);
    }
    // Sent before the step begins, so that commands sent at once keep their order.
    const answer = this.#exec(call, signal);
    const stepId = await showAsStep(this.#runner, call.request, answer);
    if (stepId) this.#noteStep(stepId, frameOf(await answer));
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

  #noteStep(stepId: string, frame: number | undefined): void {
    const { load, restarts } = this.#transport;
    const position = frame === undefined ? undefined : { load, frame };
    if (this.#steps.push({ stepId, position, restarts }) > LIMITS.picturedSteps)
      this.#steps.shift();
  }

  #noteJob(answer: Envelope): Envelope {
    const { jobId, state } = Object(answer.success && answer.result) as Partial<JobTicket>;
    if (jobId && (state === "queued" || state === "running")) this.openJobs.add(jobId);
    else if (jobId) this.openJobs.delete(jobId);
    return answer;
  }
}
