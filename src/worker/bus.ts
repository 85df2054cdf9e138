import type { Remote } from "comlink";
import type { LogNews } from "../protocol/console-log.ts";
import {
  applyOmitNulls,
  type CommandRequest,
  type Envelope,
  type Failure,
  failure,
  failureOf,
  type RequestOptions,
  settle,
  shapeEnvelope,
} from "../protocol/envelope.ts";
import { LIMITS } from "../protocol/limits.ts";
import { commandNameOf } from "../protocol/request.ts";
import type { PageState, Status } from "../protocol/status.ts";
import type { BusCall, PageApi, PageEvent, RunReply } from "../protocol/wire.ts";
import { Catalog } from "./catalog.ts";
import { Jobs, progressOf, shapeRead } from "./jobs.ts";
import { Liveness } from "./liveness.ts";
import { Mirror } from "./mirror.ts";
import { type Call, CommandQueue, type Submission } from "./queue.ts";
import { type BoundRequest, bindRequest, checkRequest, withArgProblems } from "./request.ts";
import { scheduleOf } from "./schedule.ts";
import { WaitingRoom } from "./waiting-room.ts";

/** Routes clients' calls to the queue, and the page's news to whatever keeps it. */
export class Bus {
  readonly queue: CommandQueue;
  readonly liveness: Liveness;
  readonly #pageId: string;
  readonly #mirror: Mirror;
  readonly #jobs: Jobs;
  readonly #catalog = new Catalog();
  readonly #waitingRoom = new WaitingRoom(() => this.#stall() ?? this.#settling());

  constructor(page: Remote<PageApi>, pageId: string, state: PageState) {
    this.#pageId = pageId;
    this.#mirror = new Mirror(state);
    this.liveness = new Liveness(
      async () => this.#mirror.update({ frame: await page.pulse() }),
      () => this.#stallChanged(),
    );
    this.queue = new CommandQueue({
      run: async (calls) => {
        const { taken, finished }: RunReply = JSON.parse(await page.run(JSON.stringify(calls)));
        this.report(finished);
        return taken;
      },
      abort: (id) => void page.abort(id),
      isStalled: () => this.liveness.stalled,
      obstacle: () => this.#stall(),
    });
    this.#jobs = new Jobs(this.queue, pageId);
  }

  frameStarted(frame: number): void {
    this.#mirror.update({ frame });
    this.liveness.heard();
  }

  /** Not a sign of life: an endless loop may log. */
  logged(news: LogNews): void {
    this.#mirror.updateLog(news);
  }

  report(events: PageEvent[]): void {
    this.liveness.heard();
    for (const event of events) {
      switch (event.type) {
        case "finished":
          this.queue.finish(event.id, event.outcome, event.executionTimeMs);
          this.#jobs.woundDown(event.id, event.outcome);
          break;
        case "progress":
          this.queue.report(event.id, event.progress);
          break;
        case "registered":
          this.#catalog.add(event.entry);
          break;
        case "unregistered":
          this.#catalog.remove(event.name);
          break;
        case "wait":
          this.#mirror.updateWait(event.waitId, event.result);
          break;
        case "state":
          this.#mirror.update(event.state);
          if (event.state.startError || !this.#settling()) this.#waitingRoom.open();
      }
    }
  }

  handle(call: BusCall, reply: (outcome: Envelope) => void): (() => void) | undefined {
    if (call.op === "exec") return this.#exec(call.request, reply);
    if (call.op === "waitEnd") {
      return this.#mirror.followWait(call.waitId, (result) => reply({ success: true, result }));
    }
    void settle(() => this.#read(call)).then(reply);
    return undefined;
  }

  async #read(call: Exclude<BusCall, { op: "exec" | "waitEnd" }>): Promise<unknown> {
    // A cancel does not wait for news, since its job could start meanwhile.
    if (call.op === "cancelJob") return shapeRead(await this.#jobs.cancel(call.id), call);
    await this.liveness.sync();
    switch (call.op) {
      case "status":
        return this.#status();
      case "commands":
        return this.#catalog.list(call.query, this.#mirror.state.mode);
      case "job":
        return shapeRead(this.#jobs.get(call.id), call);
      case "progress":
        return shapeRead(progressOf(this.queue), call);
    }
  }

  #exec(
    request: CommandRequest,
    reply: (outcome: Envelope) => void,
    waitedMs = 0,
  ): (() => void) | undefined {
    let options: RequestOptions = { ...request };
    let command = commandNameOf(request);
    const answer = (outcome: Envelope, executionTimeMs: number | null = null): undefined => {
      reply(
        shapeEnvelope(withArgProblems(outcome, request), options, { command, executionTimeMs }),
      );
    };
    try {
      const checked = checkRequest(request);
      options = checked;
      // While the game settles, a command that is unknown may be one that it is yet to register.
      if (this.#settling() && this.#catalog.find(checked.name)?.mainThreadRequired !== false) {
        const refusal = this.#refusal(checked.whenReady === true);
        if (refusal) return answer(refusal);
        return this.#waitingRoom.add({
          command: checked.name,
          timeoutMs: checked.timeout ?? LIMITS.requestTimeoutMs,
          enter: (waited) => this.#exec(request, reply, waited),
          refuse: answer,
        });
      }
      const bound = bindRequest(checked, this.#catalog);
      command = bound.entry.name;
      const submission = this.#submissionOf(bound, waitedMs);
      if (bound.job) {
        const shape = (outcome: Envelope): Envelope =>
          applyOmitNulls(withArgProblems(outcome, request), bound);
        return answer(this.#jobs.submit(submission, shape));
      }
      const call = this.queue.submit({ ...submission, answer });
      this.#answerFromMirror(call);
      return () => this.queue.cancel(call);
    } catch (thrown) {
      return answer(failureOf(thrown));
    }
  }

  #submissionOf(bound: BoundRequest, waitedMs: number): Omit<Submission, "answer"> {
    const { entry, parameters, timeout, job = false } = bound;
    const { takesTurn, blocksMs } = scheduleOf(bound, this.#mirror.state.clock);
    const timeoutMs = timeout ?? (job ? undefined : LIMITS.requestTimeoutMs + blocksMs);
    return {
      command: entry.name,
      parameters,
      takesTurn,
      timeoutMs: timeoutMs && Math.max(1, Math.ceil(timeoutMs - waitedMs)),
      travelsAlone: job || timeout !== undefined,
    };
  }

  /** The answer to a command that meets the closed gate. Undefined if it may wait there. */
  #refusal(mayWait: boolean): Failure | undefined {
    const { startError } = this.#mirror.state;
    if (startError) return failure("start_failed", startError);
    if (mayWait) return undefined;
    const error = `${this.#settling()} The command did not run; send it again when the status is ready.`;
    return { ...failure("busy", error), status: "busy", busyReason: "settling", retryable: true };
  }

  #stallChanged(): void {
    for (const call of this.queue.calls) this.#answerFromMirror(call);
    this.queue.advance();
  }

  #answerFromMirror(call: Call): void {
    if (!this.liveness.stalled) return;
    try {
      const result = this.#mirror.answer(call);
      if (result === undefined) return;
      this.queue.finish(call.id, { success: true, result, warnings: [`${this.#stall()}`] });
    } catch (thrown) {
      this.queue.finish(call.id, failureOf(thrown));
    }
  }

  #stall(): string | undefined {
    if (!this.liveness.stalled) return undefined;
    const { frame } = this.#mirror.state;
    return `The game is stalled since frame ${frame}: its main thread has not answered for ${this.liveness.silentMs} ms. Look for an endless loop or a breakpoint.`;
  }

  #settling(): string | undefined {
    const { pending } = this.#mirror.state;
    if (pending.length === 0) return undefined;
    return `The game is still settling, waiting for: ${pending.join("; ")}.`;
  }

  #status(): Status {
    const { state } = this.#mirror;
    const { stalled, silentMs } = this.liveness;
    const settled = state.pending.length === 0 ? "ready" : "settling";
    return {
      status: stalled ? "stalled" : settled,
      ...state,
      ...(stalled && { stalledSinceFrame: state.frame, stalledMs: silentMs }),
      pageId: this.#pageId,
      running: this.queue.running?.command ?? null,
      queued: this.queue.waitingNames().length,
    };
  }
}
