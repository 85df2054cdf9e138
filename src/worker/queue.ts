import { failureOf } from "../common/envelope.ts";
import { type Envelope, failure } from "../protocol/envelope.ts";
import { LIMITS } from "../protocol/limits.ts";
import type { Progress } from "../protocol/status.ts";
import type { PageCall } from "../protocol/wire.ts";

export interface Submission {
  command: string;
  parameters: unknown;
  /** Runs in order, one at a time. Otherwise it passes the queue. */
  takesTurn: boolean;
  /** Undefined for none. */
  timeoutMs: number | undefined;
  /** Is sent to the page only when it is first in line, so that a cancel knows whether it began. */
  offeredAlone: boolean;
  /** Called exactly once. */
  answer(outcome: Envelope, executionTimeMs: number | null): void;
}

export interface Call extends Submission, PageCall {
  state: "queued" | "running" | "done";
  progress?: Progress;
  timer?: ReturnType<typeof setTimeout>;
}

export interface QueuePage {
  run(calls: PageCall[]): Promise<number>;
  abort(id: number): void;
  /** While the page does not answer: a sentence that says so. */
  stall(): string | undefined;
}

const MOST_OFFERED = 1024;

/**
 * Runs commands one at a time, in order. To save round trips it offers the page several at once;
 * the page takes those that finish on the spot and leaves the rest in line.
 */
export class CommandQueue {
  readonly #page: QueuePage;
  readonly #calls = new Map<number, Call>();
  readonly #line = new Set<Call>();
  #lastId = 0;
  #offering = false;
  #offerSize = MOST_OFFERED;

  constructor(page: QueuePage) {
    this.#page = page;
  }

  /** The call that holds the queue. */
  get running(): Call | undefined {
    const [head] = this.#line;
    return head?.state === "running" ? head : undefined;
  }

  get busy(): boolean {
    return this.#calls.size > 0;
  }

  get calls(): Iterable<Call> {
    return this.#calls.values();
  }

  waitingNames(): string[] {
    return [...this.#line].filter(({ state }) => state === "queued").map(({ command }) => command);
  }

  submit(submission: Submission): Call {
    const call: Call = { ...submission, id: ++this.#lastId, state: "queued" };
    this.#calls.set(call.id, call);
    if (call.takesTurn && this.#line.size >= LIMITS.queuedCommands) {
      const error = `The queue is full at ${LIMITS.queuedCommands} commands. Await some before sending more.`;
      this.finish(call.id, { ...failure("queue_full", error), retryable: true });
      return call;
    }
    if (call.timeoutMs !== undefined) {
      call.deadline = Date.now() + call.timeoutMs;
      call.timer = setTimeout(() => this.#timeOut(call), call.timeoutMs);
    }
    if (call.takesTurn) {
      this.#line.add(call);
      this.advance();
    } else {
      void this.#send([call]);
    }
    return call;
  }

  report(id: number, progress: Progress): void {
    const call = this.#calls.get(id);
    if (call) call.progress = progress;
  }

  /** Does nothing for a call that already has its answer. */
  finish(id: number, outcome: Envelope, executionTimeMs: number | null = null): void {
    const call = this.#calls.get(id);
    if (!call) return;
    call.state = "done";
    clearTimeout(call.timer);
    this.#calls.delete(id);
    this.#line.delete(call);
    call.answer(outcome, executionTimeMs);
    this.advance();
  }

  cancel(call: Call): void {
    this.#abandon(call, "canceled", `${call.command} was canceled`);
  }

  /** Moves the line on, once everything that arrives in this turn has joined it. */
  advance(): void {
    if (this.#offering) return;
    this.#offering = true;
    queueMicrotask(() => void this.#offer());
  }

  async #offer(): Promise<void> {
    for (let offered = this.#nextOffer(); offered.length > 0; offered = this.#nextOffer()) {
      const taken = await this.#send(offered);
      for (const call of offered.slice(taken)) if (call.state === "running") call.state = "queued";
      // Offering far more than the page takes would serialise the same calls over and over.
      if (taken < offered.length) this.#offerSize = taken * 2;
      else this.#offerSize = Math.min(this.#offerSize * 2, MOST_OFFERED);
    }
    this.#offering = false;
  }

  #nextOffer(): Call[] {
    const offered: Call[] = [];
    if (this.running || this.#page.stall()) return offered;
    for (const call of this.#line) {
      if (offered.length > 0 && (call.offeredAlone || offered.length >= this.#offerSize)) break;
      offered.push(call);
    }
    return offered;
  }

  async #send(calls: Call[]): Promise<number> {
    for (const call of calls) call.state = "running";
    try {
      return await this.#page.run(
        calls.map(({ id, command, parameters, deadline }) => ({
          id,
          command,
          parameters,
          deadline,
        })),
      );
    } catch (thrown) {
      // Any of them may have run, so none is offered again.
      for (const { id } of calls) this.finish(id, failureOf(thrown));
      return calls.length;
    }
  }

  #timeOut(call: Call): void {
    const ahead = call.state === "queued" ? this.running?.command : undefined;
    const cause = this.#page.stall() ?? (ahead && `It was stuck behind ${ahead}.`);
    this.#abandon(call, "timeout", `${call.command} timed out after ${call.timeoutMs} ms`, cause);
  }

  #abandon(call: Call, errorCode: string, what: string, cause?: string): void {
    const started = call.state === "running";
    if (started) this.#page.abort(call.id);
    const effect = started ? "while running, so it may have taken effect" : "and never ran";
    const error = `${what} ${effect}.${cause ? ` ${cause}` : ""}`;
    this.finish(call.id, failure(errorCode, error, { started }));
  }
}
