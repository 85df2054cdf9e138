import { Signal } from "../../util/signal.ts";

export interface FrameError {
  frame: number;
  thrown: unknown;
}

/** A signal that tells whether it has listeners, so that a driver can skip it when it has none. */
class WatchedSignal extends Signal {
  readonly listenerAdded = new Signal();
  readonly #listeners = new Set<() => void>();

  get hasListeners(): boolean {
    return this.#listeners.size > 0;
  }

  override on(listener: () => void): () => void {
    const remove = super.on(listener);
    this.#listeners.add(listener);
    this.listenerAdded.emit();
    return () => {
      this.#listeners.delete(listener);
      remove();
    };
  }
}

/**
 * The game's `requestAnimationFrame`, and the phases of one frame.
 *
 * A browser runs promise callbacks only when a native callback returns, and may clear the canvas once
 * the task ends. So a driver calls `begin`, and then `next` from several native callbacks of one task.
 * Each of those is a "turn": one for each of the game's callbacks, and one to end the frame.
 */
export class Frames {
  /** The number of the frame that is running or ran last. The first is 1. */
  count = 0;
  /** The timestamp that the callbacks of that frame got. */
  stamp = 0;
  phase: "between" | "running" | "ending" = "between";
  lastError: FrameError | undefined;
  /** While set, frames go on but the game's callbacks wait, as in a hidden tab. */
  suspended = false;
  readonly requested = new Signal();
  /** Just before a frame, and in a turn of its own. Input that is due on that frame applies here. */
  readonly approaching = new WatchedSignal();
  readonly started = new Signal();
  /** The game is done with the frame, and its pixels can still be read. */
  readonly ended = new Signal();
  /** After `ended`, for the drivers: whatever wanted to stop time on this frame has said so. */
  readonly closing = new Signal();
  #pending = new Map<number, FrameRequestCallback>();
  #due = new Map<number, FrameRequestCallback>();
  #lastId = 0;
  #turnsLeft = 0;

  /** How many calls of `next` the coming frame needs. */
  get turnsNeeded(): number {
    return this.#pending.size + 1;
  }

  get pending(): Iterable<FrameRequestCallback> {
    return this.#pending.values();
  }

  request(callback: FrameRequestCallback): number {
    this.#pending.set(++this.#lastId, callback);
    this.requested.emit();
    return this.#lastId;
  }

  cancel(id: number): void {
    this.#pending.delete(id);
    this.#due.delete(id);
  }

  /** `turns` is how many times the driver will call `next`. */
  begin(stamp: number, turns: number): void {
    this.#turnsLeft = turns;
    this.count++;
    this.stamp = stamp;
    this.phase = "running";
    this.started.emit();
    if (!this.suspended) [this.#due, this.#pending] = [this.#pending, this.#due];
  }

  /** Runs one callback, or ends the frame if none is left. Does nothing between frames. */
  next(): void {
    if (this.phase !== "running") return;
    // The last turn also takes any callback that was requested after the turns were counted.
    const isLast = --this.#turnsLeft === 0;
    for (const [id, callback] of this.#due) {
      this.#run(id, callback);
      if (!isLast) return;
    }
    this.#end();
  }

  #run(id: number, callback: FrameRequestCallback): void {
    this.#due.delete(id);
    try {
      callback(this.stamp);
    } catch (thrown) {
      this.lastError = { frame: this.count, thrown };
      reportError(thrown);
    }
  }

  #end(): void {
    this.phase = "ending";
    try {
      this.ended.emit();
      this.closing.emit();
    } finally {
      this.phase = "between";
    }
  }
}
