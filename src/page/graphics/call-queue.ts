/**
 * Deferred drawing. While frames are stepped, a canvas's calls wait in this queue, and those whose
 * results nobody can see are dropped. The queue knows nothing of WebGL: `webgl/` says what each call
 * reads and writes, and another kind of context can do the same.
 *
 * These invariants keep the pixels equal to those of a run that makes every call:
 *
 * 1. Calls run in the order in which they were made, with their arguments as they were then.
 * 2. A call is dead when all that it writes is overwritten before a live call reads it. Only dead
 *    calls are dropped. Whatever is still standing at the end of the queue counts as read.
 * 3. An effect may name too many reads or too large an area, but never too few. It claims to
 *    overwrite an area only if that is certain.
 * 4. A call with no known effect, or one that looks as if it will fail, flushes the queue and runs at
 *    once. So does anything that could see the pixels. When unsure, draw.
 * 5. A call goes ahead of the queue only if no queued call can change it or be changed by it.
 * 6. The queue is bounded: if too many calls stay live, they run.
 */
import { findDeadCalls } from "./dead-calls.ts";
import type { Effect } from "./effect.ts";

/** The copy of a call's data. */
export interface Payload {
  bytes: number;
  /** Gives the memory back, once the call has run or been dropped. */
  release?(hasRun: boolean): void;
}

type Method = (...parameters: never[]) => unknown;

export class Call {
  readonly method: Method;
  readonly owner: object;
  readonly parameters: unknown[];
  readonly effect: Effect;
  readonly payload: Payload | undefined;

  constructor(
    method: Method,
    owner: object,
    parameters: unknown[],
    effect: Effect,
    payload?: Payload,
  ) {
    this.method = method;
    this.owner = owner;
    this.parameters = parameters;
    this.effect = effect;
    this.payload = payload;
  }
}

/** Dead calls are dropped whenever the queue has doubled and grown by this much more. */
const SLACK = { calls: 4000, bytes: 2 ** 19 };
export const MOST_LIVE = { calls: 50_000, bytes: 2 ** 26 };

export class CallQueue {
  #calls: Call[] = [];
  #bytes = 0;
  #dropAt = SLACK;
  readonly #forced: (cause: string) => void;

  /** `forced` hears each time that calls run for a `cause`. */
  constructor(forced: (cause: string) => void = () => {}) {
    this.#forced = forced;
  }

  get empty(): boolean {
    return this.#calls.length === 0;
  }

  push(call: Call): void {
    this.#bytes += call.payload?.bytes ?? 0;
    if (this.#calls.push(call) < this.#dropAt.calls && this.#bytes < this.#dropAt.bytes) return;
    this.dropDead();
    if (this.#calls.length > MOST_LIVE.calls || this.#bytes > MOST_LIVE.bytes)
      this.runAll("queue full");
  }

  /** Runs the live calls. `cause` is what the game did to need them, such as `readPixels`. */
  flush(cause?: string): void {
    if (this.empty) return;
    this.dropDead();
    this.runAll(cause);
  }

  /** Runs every call that is still queued, dead or live. */
  runAll(cause?: string): void {
    if (cause && !this.empty) this.#forced(cause);
    const calls = this.#calls;
    this.#calls = [];
    this.#bytes = 0;
    this.#dropAt = SLACK;
    for (const call of calls) run(call);
  }

  /** Runs the calls up to the one that has `payload`, and that one. */
  runThrough(payload: Payload): void {
    const count = this.#calls.findIndex((call) => call.payload === payload) + 1;
    for (const call of this.#calls.splice(0, count)) {
      this.#bytes -= call.payload?.bytes ?? 0;
      run(call);
    }
  }

  dropDead(): void {
    const dead = findDeadCalls(this.#calls);
    this.#calls = this.#calls.filter(({ payload }, index) => {
      if (!dead[index]) return true;
      this.#bytes -= payload?.bytes ?? 0;
      payload?.release?.(false);
      return false;
    });
    this.#dropAt = {
      calls: 2 * this.#calls.length + SLACK.calls,
      bytes: 2 * this.#bytes + SLACK.bytes,
    };
  }
}

function run({ method, owner, parameters, payload }: Call): void {
  Reflect.apply(method, owner, parameters);
  payload?.release?.(true);
}
