import type { Remote } from "comlink";
import { failureOf, settle, unwrap } from "../common/envelope.ts";
import { CommandError } from "../protocol/command-error.ts";
import type { LogUpdate } from "../protocol/console-log.ts";
import type { Envelope } from "../protocol/envelope.ts";
import { LIMITS } from "../protocol/limits.ts";
import type { ReplayPlan } from "../protocol/run.ts";
import type { ClockReport, PageState, Status } from "../protocol/status.ts";
import type { BusCall, PageApi, PageEvent, ReloadingInput, RunReply } from "../protocol/wire.ts";
import { Signal } from "../util/signal.ts";
import { Catalog } from "./catalog.ts";
import { admit } from "./intake.ts";
import { Jobs, progressOf, shapeRead } from "./jobs.ts";
import { Liveness } from "./liveness.ts";
import { Mirror } from "./mirror.ts";
import { type Call, CommandQueue } from "./queue.ts";
import { Readiness } from "./readiness.ts";
import { asksFor } from "./request.ts";
import { RunCopy } from "./run-copy.ts";
import { WaitingRoom } from "./waiting-room.ts";

/** The page tells of commands, jobs and progress as they change, so a read waits only for the post. */
const BRIEF_PATIENCE_MS = 50;
/**
 * Much of the status comes only with a pulse, so a read waits for one or for a stall. A handler that
 * blocks the page while it reports progress brings neither.
 */
const STATUS_PATIENCE_MS = 2 * LIMITS.stallMs;

/** Routes each client's call, and each event from the page, to the part that deals with it. */
export class Bus {
  readonly catalog = new Catalog();
  readonly run = new RunCopy();
  readonly mirror: Mirror;
  readonly readiness: Readiness;
  readonly waitingRoom = new WaitingRoom(() => this.readiness.stall() ?? this.readiness.settling());
  readonly queue: CommandQueue;
  readonly jobs: Jobs;
  reloadingInput: ReloadingInput | undefined;
  readonly #liveness: Liveness;
  readonly #page: Remote<PageApi>;
  readonly #pageId: string;
  readonly #stateChanged = new Signal();

  constructor(page: Remote<PageApi>, pageId: string, state: PageState) {
    this.#page = page;
    this.#pageId = pageId;
    this.mirror = new Mirror(state, pageId);
    this.#liveness = new Liveness({
      pulse: async () => this.mirror.update({ frame: await page.pulse() }),
      needsPulses: () => this.queue.busy || this.mirror.waiting || !!this.readiness.settling(),
      stallChanged: () => {
        for (const call of this.queue.calls) this.answerIfStalled(call);
        this.queue.advance();
        if (this.#liveness.stalled) this.run.stalled();
      },
    });
    this.readiness = new Readiness(this.mirror, this.#liveness);
    // Comlink makes a proxy each time that a member is read.
    const { run } = page;
    this.queue = new CommandQueue({
      run: async (calls) => {
        const { taken, finished }: RunReply = JSON.parse(await run(JSON.stringify(calls)));
        this.report(finished);
        return taken;
      },
      abort: (id) => void page.abort(id),
      stall: () => this.readiness.stall(),
    });
    this.jobs = new Jobs(this.queue, pageId);
  }

  frameStarted(frame: number, isThinned = false): void {
    this.run.frameStarted(frame, isThinned);
    this.mirror.update({ frame });
    this.#liveness.heardFrame();
  }

  /** This does not end a stall, since an endless loop may log. */
  logged(update: LogUpdate): void {
    this.mirror.updateLog(update);
    // The page sends only so many lines between two pulses.
    this.#liveness.pulseSoon();
  }

  report(events: PageEvent[]): void {
    this.#liveness.heard();
    for (const event of events) {
      switch (event.type) {
        case "finished":
          this.mirror.update({ frame: event.frame });
          this.queue.finish(event.id, event.outcome, event.executionTimeMs);
          this.jobs.handlerReturned(event.id, event.outcome);
          break;
        case "progress":
          this.queue.report(event.id, event.progress);
          break;
        case "registered":
          this.catalog.add(event.entry);
          break;
        case "unregistered":
          this.catalog.remove(event.name);
          break;
        case "wait":
          this.mirror.updateWait(event.waitId, event.result);
          break;
        case "state":
          this.mirror.update(event.state);
          this.#stateChanged.emit();
          if (this.#isSettled()) this.waitingRoom.open();
      }
    }
  }

  handle(call: BusCall, reply: (outcome: Envelope) => void): (() => void) | undefined {
    if (call.op === "exec") return admit(this, call.request, reply);
    if (call.op === "waitEnd") {
      return this.mirror.followWait(call.waitId, (result) => reply({ success: true, result }));
    }
    if (call.op === "clockReport") this.#followClock(call.known, reply);
    else void settle(() => this.#read(call)).then(reply);
    return undefined;
  }

  #followClock(known: ClockReport, reply: (outcome: Envelope) => void): void {
    const compare = (): void => {
      const { clockWarnings, uncontrolled } = this.mirror.state;
      const result = { clockWarnings, uncontrolled };
      if (JSON.stringify(result) === JSON.stringify(known)) return;
      stop();
      reply({ success: true, result });
    };
    const stop = this.#stateChanged.on(compare);
    compare();
  }

  async #read(
    call: Exclude<BusCall, { op: "exec" | "waitEnd" | "clockReport" }>,
  ): Promise<unknown> {
    // A cancel does not wait for the page's latest events, since its job could start meanwhile.
    if (call.op === "cancelJob") return shapeRead(await this.jobs.cancel(call.id), call);
    if (call.op === "reloadingInput") {
      const input = this.reloadingInput;
      // Other input may have been in line behind it, and is cut off too.
      if (!input || !asksFor(call.request, input, this.catalog)) return null;
      this.reloadingInput = undefined;
      return input.result;
    }
    if (call.op === "status" && call.patienceMs) await this.#untilSettled(call.patienceMs);
    if (call.op === "commands" || call.op === "job" || call.op === "progress")
      await this.#liveness.answers(BRIEF_PATIENCE_MS);
    switch (call.op) {
      case "status":
        await this.#liveness.answers(STATUS_PATIENCE_MS);
        return this.#status();
      case "recording":
        if (call.previous)
          throw new CommandError("not_recorded", "Only Node keeps an earlier run.");
        // A game that has only just begun to hang does not count as stalled yet.
        return this.run.read(!(await this.#liveness.answers()), call.future);
      case "replay":
        return this.#replay(call.plan);
      case "commands":
        return this.catalog.list(call.query, this.mirror.state.mode);
      case "job":
        return shapeRead(this.jobs.get(call.id), call);
      case "progress":
        return shapeRead(progressOf(this.queue), call);
    }
  }

  async #replay(plan: ReplayPlan | undefined): Promise<unknown> {
    if (!(await this.#liveness.answers()))
      throw new CommandError(
        "stalled",
        "The game hangs, so it cannot replay. Reload the page first.",
      );
    return unwrap(await this.#page.replay(plan && JSON.stringify(plan)));
  }

  /** A game that has failed to start has nothing more to wait for either. */
  #isSettled(): boolean {
    return Boolean(this.mirror.state.startError) || !this.readiness.settling();
  }

  async #untilSettled(patienceMs: number): Promise<void> {
    if (this.#isSettled()) return;
    let stop = (): void => {};
    await new Promise<void>((resolve) => {
      setTimeout(resolve, patienceMs);
      stop = this.#stateChanged.on(() => this.#isSettled() && resolve());
    });
    stop();
  }

  /** Some reads can be answered from what the page last said. */
  answerIfStalled(call: Call): void {
    const stall = this.readiness.stall();
    if (!stall) return;
    try {
      const result = this.mirror.answer(call);
      if (result === undefined) return;
      this.queue.finish(call.id, { success: true, result, warnings: [stall] });
    } catch (thrown) {
      this.queue.finish(call.id, failureOf(thrown));
    }
  }

  #status(): Status {
    return {
      ...this.readiness.status(),
      pageId: this.#pageId,
      running: this.queue.running?.command ?? null,
      queued: this.queue.waitingNames().length + this.waitingRoom.size,
    };
  }
}
