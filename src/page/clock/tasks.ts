import { Signal } from "../../util/signal.ts";
import { realNow } from "../platform/natives.ts";

/** The turns that one task can hold, unless a single run needs more. */
const TURNS = 256;
/** How long runs may share a task, during which the page answers nothing. */
const SLICE_MS = 8;

/** A class, since one is made for each frame and the build makes object literals slower. */
class Job {
  readonly count: number;
  readonly turn: (index: number) => void;
  readonly resolve: () => void;
  done = 0;

  constructor(count: number, turn: (index: number) => void, resolve: () => void) {
    this.count = count;
    this.turn = turn;
    this.resolve = resolve;
  }
}

/**
 * Runs work in a task of its own, without a timer's delay. The task is a message with many listeners,
 * and each listener is one turn (see `Frames`): promise callbacks run after it, yet the browser cannot
 * show and clear the canvas before the last.
 */
export class Tasks {
  readonly began = new Signal();
  readonly #channel = new MessageChannel();
  readonly #post = this.#channel.port2.postMessage.bind(this.#channel.port2);
  #listeners = 0;
  /** The job whose turns are being taken, and the one that waits for the next task. */
  #job: Job | undefined;
  #posted: Job | undefined;
  /** Runs that were asked for during another, oldest first. */
  readonly #line: Job[] = [];
  #turnsLeft = 0;
  #sliceEnd = 0;

  constructor() {
    this.#channel.port1.start();
  }

  /** True during one of its tasks. */
  get running(): boolean {
    return this.#turnsLeft > 0 || window.event?.target === this.#channel.port1;
  }

  /**
   * Calls `turn` `count` times in the next task, or after the runs that are open. With `share`, a run that follows
   * straight on another may go on in its task, which costs far less than a new one.
   */
  run(count: number, turn: (index: number) => void, share = false): Promise<void> {
    return new Promise((resolve) => {
      const job = new Job(count, turn, resolve);
      if (this.#job || this.#posted) this.#line.push(job);
      else if (share && count < this.#turnsLeft && realNow() < this.#sliceEnd) this.#job = job;
      else this.#postTask(job, share ? TURNS : 0);
    });
  }

  #postTask(job: Job, turns = 0): void {
    this.#listen(Math.max(job.count + 1, turns));
    this.#posted = job;
    this.#post(null);
  }

  #listen(count: number): void {
    for (; this.#listeners < count; this.#listeners++) {
      const isFirst = this.#listeners === 0;
      this.#channel.port1.addEventListener("message", (event) => this.#take(event, isFirst));
    }
  }

  #take(event: Event, isFirst: boolean): void {
    if (isFirst) {
      this.#job = this.#posted;
      this.#posted = undefined;
      this.#turnsLeft = this.#listeners;
      this.#sliceEnd = realNow() + SLICE_MS;
      this.began.emit();
    }
    const job = this.#job;
    this.#turnsLeft = job ? this.#turnsLeft - 1 : 0;
    if (!job) event.stopImmediatePropagation();
    else if (job.done < job.count) job.turn(job.done++);
    else {
      this.#job = undefined;
      job.resolve();
      const next = this.#line.shift();
      if (next) this.#postTask(next);
    }
  }
}
