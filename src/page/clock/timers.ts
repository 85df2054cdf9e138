import { Signal } from "../../util/signal.ts";
import { clip } from "../../util/text.ts";
import { DueQueue } from "./due-queue.ts";
import type { GameTime } from "./game-time.ts";

interface TimerOptions {
  repeats?: boolean;
  /** Only a `clear` that names the same API cancels it, so a game's `clearTimeout` hits no other. */
  api?: string;
  /** The game's own function, by which a warning names the timer. */
  handler?: { name: string };
}

interface Timer {
  id: number;
  run(): void;
  delay: number;
  options: TimerOptions;
}

/** One coming call of a timer. An interval has a new one for each. */
interface Alarm {
  timer: Timer;
  due: number;
  /** How many timers in a row have led to this call, itself included. */
  nesting: number;
  /** How many of the latest of those had no delay. */
  zeroDelays: number;
  native: ReturnType<typeof setTimeout> | undefined;
}

// HTML's rule for nested timers. It also keeps one that re-arms at 0 ms from stopping a step.
const FREE_NESTING = 5;
const NESTED_DELAY_MS = 4;
/** A timer that has re-armed itself at 0 ms this often is named. */
const RUNAWAY_REARMS = 100;
const LONGEST_NATIVE_DELAY_MS = 2 ** 31 - 1;

/** Timers on game time. Native timers fire them while time flows; a fixed step calls `fireNext`. */
export class Timers {
  /** Names the latest timer that kept re-arming itself at 0 ms while frames were stepped. */
  runaway: string | undefined;
  /** A timer has been set. */
  readonly armed = new Signal();
  readonly #time: GameTime;
  /** By their timers' ids, in the order in which they were set. */
  readonly #alarms = new Map<number, Alarm>();
  /** It cannot remove from its middle, so it also holds alarms that `#alarms` no longer has. */
  #queue = new DueQueue<Alarm>();
  /** The alarm whose callback is running, or whose promise callbacks may be. */
  #firing: Alarm | undefined;
  #lastId = 0;
  #flowing = false;

  constructor(time: GameTime) {
    this.#time = time;
  }

  get any(): boolean {
    return this.#alarms.size > 0;
  }

  get pending(): { handler: { name: string }; repeats?: boolean }[] {
    return [...this.#alarms.values()].map(({ timer }) => ({
      handler: timer.run,
      ...timer.options,
    }));
  }

  get nextDue(): number {
    return this.#next()?.due ?? Infinity;
  }

  /** Calls `run` after `delay` milliseconds of game time. Returns an id for `clear`. */
  set(run: () => void, delay: number, options: TimerOptions = {}): number {
    const timer = { id: ++this.#lastId, run, delay: Math.max(0, delay), options };
    this.#arm(timer, this.#time.now());
    this.armed.emit();
    return timer.id;
  }

  clear(id: number, api?: string): void {
    const alarm = this.#alarms.get(id);
    if (alarm && alarm.timer.options.api === api) this.#remove(alarm);
  }

  /** Also call it when the time scale changes. */
  setFlowing(flowing: boolean): void {
    this.#flowing = flowing;
    const now = this.#time.now();
    const earliestFirst = [...this.#alarms.values()].sort((a, b) => a.due - b.due);
    for (const alarm of earliestFirst) this.#setNative(alarm, now);
  }

  isDueBy(time: number): boolean {
    return this.nextDue <= time;
  }

  /** Timers set until `leave` count as nested in this one, as promise callbacks' do in a browser. */
  fireNext(by: number): void {
    const alarm = this.#next();
    if (alarm && alarm.due <= by) this.#fire(alarm);
  }

  leave(): void {
    this.#firing = undefined;
  }

  #next(): Alarm | undefined {
    for (let alarm = this.#queue.peek(); alarm; alarm = this.#queue.peek()) {
      if (this.#alarms.get(alarm.timer.id) === alarm) return alarm;
      this.#queue.shift();
    }
    return undefined;
  }

  #arm(timer: Timer, from: number): void {
    const now = this.#time.now();
    const depth = this.#firing?.nesting ?? 0;
    const delay = depth > FREE_NESTING ? Math.max(timer.delay, NESTED_DELAY_MS) : timer.delay;
    const alarm = {
      timer,
      // An interval that has fallen behind skips what it missed.
      due: Math.max(from + delay, now),
      nesting: depth + 1,
      zeroDelays: timer.delay === 0 ? (this.#firing?.zeroDelays ?? 0) + 1 : 0,
      native: undefined,
    };
    this.#alarms.set(timer.id, alarm);
    this.#queue.push(alarm);
    this.#setNative(alarm, now);
  }

  #remove(alarm: Alarm): void {
    if (alarm.native !== undefined) clearTimeout(alarm.native);
    this.#alarms.delete(alarm.timer.id);
    // Rebuilding only when most of the queue is stale keeps the cost for each timer constant.
    if (this.#queue.length > 2 * this.#alarms.size + 64)
      this.#queue = new DueQueue(this.#alarms.values());
  }

  #setNative(alarm: Alarm, now: number): void {
    if (alarm.native !== undefined) clearTimeout(alarm.native);
    const { scale } = this.#time;
    if (!this.#flowing || scale === 0) return;
    const fire = (): void => {
      this.#fire(alarm);
      this.leave();
    };
    const delay = Math.round((alarm.due - now) / scale);
    alarm.native = setTimeout(fire, Math.min(delay, LONGEST_NATIVE_DELAY_MS));
  }

  #fire(alarm: Alarm): void {
    const { timer, due, zeroDelays } = alarm;
    const { repeats, handler = timer.run } = timer.options;
    this.#remove(alarm);
    this.#time.advanceTo(due);
    this.#firing = alarm;
    if (zeroDelays === RUNAWAY_REARMS && !this.#flowing)
      this.runaway = handler.name || clip(String(handler), 80);
    if (repeats) this.#arm(timer, due);
    try {
      timer.run();
    } catch (error) {
      reportError(error);
    }
  }
}
