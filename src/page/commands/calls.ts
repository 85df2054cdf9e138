import type { Envelope, Failure } from "../../protocol/envelope.ts";
import type { GameError } from "../../protocol/game-error.ts";
import type { FinishedEvent, PageCall, RunReply } from "../../protocol/wire.ts";
import type { Signal } from "../../util/signal.ts";
import { sleep } from "../../util/sleep.ts";
import { realDate, realNow } from "../platform/natives.ts";
import type { WorkerLink } from "../platform/worker-link.ts";
import type { Executor } from "./executor.ts";
import { Invocation } from "./invocation.ts";
import { whenSettled } from "./when-settled.ts";

/** How long a run of commands may keep the game from its next frame. */
const SLICE_MS = 12;
/** How long the next command waits for an aborted one to wind down. */
const ABORT_GRACE_MS = 250;

interface CallsParts {
  /** No command starts while the game is held, as for a screenshot, or in the middle of a frame. */
  clock: { readonly busy: Promise<unknown> | undefined; frames: { count: number } };
  link: Pick<WorkerLink, "events">;
  executor: Executor;
  commandFinished: Signal;
  gameErrors: { collect(): () => GameError[]; afterRejections(then: () => void): void };
  failureOf(thrown: unknown): Failure;
}

/** Starts the calls that the worker sends, between frames, and reports each one's outcome. */
export class Calls {
  readonly #parts: CallsParts;
  readonly #running = new Map<number, { invocation: Invocation; finished: Promise<void> }>();
  /** Calls that wait here to start. The worker may give up on them meanwhile. */
  readonly #waiting = new Map<number, "wanted" | "aborted">();
  #windingDown: Promise<unknown> | undefined;

  constructor(parts: CallsParts) {
    this.#parts = parts;
  }

  async run(calls: PageCall[]): Promise<RunReply> {
    const { clock, link } = this.#parts;
    if (clock.busy || this.#windingDown) {
      for (const { id } of calls) this.#waiting.set(id, "wanted");
      while (clock.busy || this.#windingDown) await (clock.busy ?? this.#windingDown);
    }
    const sliceEnd = realNow() + SLICE_MS;
    const finished: FinishedEvent[] = [];
    let taken = 0;
    let unfinished = false;
    for (const call of calls) {
      taken++;
      const expired = call.deadline !== undefined && realDate() > call.deadline;
      if (expired || this.#waiting.get(call.id) === "aborted") continue;
      const event = this.#start(call);
      if (event) finished.push(event);
      unfinished = !event;
      if (unfinished || clock.busy || realNow() > sliceEnd) break;
    }
    for (const { id } of calls) this.#waiting.delete(id);
    // A late outcome is sent as an event, which may arrive before this reply. To keep their order,
    // the earlier outcomes go as events too.
    if (unfinished) for (const event of finished.splice(0)) link.events.push(event);
    link.events.flush();
    return { taken, finished };
  }

  abort(id: number): void {
    if (this.#waiting.has(id)) this.#waiting.set(id, "aborted");
    const running = this.#running.get(id);
    if (!running) return;
    this.#running.delete(id);
    running.invocation.abort();
    const grace = sleep(ABORT_GRACE_MS);
    const windingDown = Promise.race([running.finished, grace]).then(() => {
      if (this.#windingDown === windingDown) this.#windingDown = undefined;
    });
    this.#windingDown = windingDown;
  }

  /** Returns the outcome if there is one at once. A later one is reported by itself. */
  #start({ id, command, parameters }: PageCall): FinishedEvent | undefined {
    const { clock, executor, link, failureOf, commandFinished, gameErrors } = this.#parts;
    const invocation = new Invocation((progress) => {
      link.events.push({ type: "progress", id, progress });
      // A handler that blocks the main thread must still show its progress.
      link.events.flush();
    });
    const startedAt = realNow();
    const stopCollecting = gameErrors.collect();
    const finish = (ending: Envelope): FinishedEvent => {
      const executionTimeMs = Math.round(realNow() - startedAt);
      const { warnings } = invocation;
      const outcome = warnings.length > 0 ? { ...ending, warnings } : ending;
      this.#running.delete(id);
      invocation.close();
      commandFinished.emit();
      return { type: "finished", id, outcome, executionTimeMs, frame: clock.frames.count };
    };
    const event = whenSettled(
      () => executor.execute(command, parameters, invocation),
      (result) => finish({ success: true, result: result ?? null }),
      (thrown) => finish(failureOf(thrown)),
    );
    const withGameErrors = (finished: FinishedEvent): FinishedEvent => {
      const errors = stopCollecting();
      if (errors.length > 0) finished.outcome.gameErrors = errors;
      return finished;
    };
    if (!(event instanceof Promise)) return withGameErrors(event);
    const finished = event.then((late) =>
      gameErrors.afterRejections(() => link.events.push(withGameErrors(late))),
    );
    this.#running.set(id, { invocation, finished });
    return undefined;
  }
}
