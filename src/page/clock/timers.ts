import { clip } from "../../util/text.ts";
import { clearTimeout, setTimeout } from "../platform/natives.ts";
import type { GameTime } from "./game-time.ts";

interface Timer {
  id: number;
  run(): void;
  /** The game's own function, by which the timer is named. */
  handler: { name: string };
  delay: number;
  repeats: boolean;
  due: number;
  /** How many timers in a row led to this one. */
  nesting: number;
  /** How many of those, lately, had no delay. */
  eagerness: number;
  native?: number;
}

// HTML's rule for nested timers. It also keeps one that re-arms at 0 ms from stopping a step.
const FREE_NESTING = 5;
const NESTED_DELAY_MS = 4;
/** A timer that has re-armed itself at 0 ms this often is named. */
const RUNAWAY_REARMS = 100;

/** The game's `setTimeout` and `setInterval`. Native timers fire them while time flows. */
export class Timers {
  /** Names the latest timer that kept re-arming itself at 0 ms while frames were stepped. */
  runaway: string | undefined;
  readonly #time: GameTime;
  readonly #byId = new Map<number, Timer>();
  /** Earliest first; ties in the order in which they were armed. */
  readonly #byDue: Timer[] = [];
  #lastId = 0;
  #flowing = false;
  #nesting = 0;
  #eagerness = 0;

  constructor(time: GameTime) {
    this.#time = time;
  }

  get any(): boolean {
    return this.#byId.size > 0;
  }

  set(run: () => void, handler: Timer["handler"], delay: number, repeats: boolean): number {
    const timer = { id: ++this.#lastId, run, handler, delay: Math.max(0, delay | 0), repeats };
    this.#arm(
      { ...timer, due: 0, nesting: this.#nesting, eagerness: this.#eagerness },
      this.#time.now(),
    );
    return timer.id;
  }

  clear(id: number): void {
    const timer = this.#byId.get(id);
    if (!timer) return;
    clearTimeout(timer.native);
    this.#byId.delete(id);
    this.#byDue.splice(this.#byDue.lastIndexOf(timer, this.#placeFor(timer.due)), 1);
  }

  /** Also call it when the time scale changes. */
  setFlowing(flowing: boolean): void {
    this.#flowing = flowing;
    const now = this.#time.now();
    for (const timer of this.#byDue) this.#schedule(timer, timer.due - now);
  }

  isDueBy(time: number): boolean {
    return (this.#byDue[0]?.due ?? Infinity) <= time;
  }

  /** Timers set until `leave` count as nested in this one, as promise callbacks' do in a browser. */
  fireNext(by: number): void {
    const [timer] = this.#byDue;
    if (timer && timer.due <= by) this.#fire(timer);
  }

  leave(): void {
    this.#nesting = this.#eagerness = 0;
  }

  #arm(timer: Timer, from: number): void {
    const now = this.#time.now();
    const delay =
      timer.nesting++ > FREE_NESTING ? Math.max(timer.delay, NESTED_DELAY_MS) : timer.delay;
    // An interval that has fallen behind skips what it missed.
    timer.due = Math.max(from + delay, now);
    this.#byId.set(timer.id, timer);
    this.#byDue.splice(this.#placeFor(timer.due), 0, timer);
    this.#schedule(timer, timer.due - now);
  }

  #schedule(timer: Timer, delay: number): void {
    clearTimeout(timer.native);
    const { scale } = this.#time;
    if (!this.#flowing || scale === 0) return;
    const fire = (): void => {
      this.#fire(timer);
      this.leave();
    };
    timer.native = setTimeout(fire, Math.min(Math.round(delay / scale), 2 ** 31 - 1));
  }

  #fire(timer: Timer): void {
    this.clear(timer.id);
    this.#time.advanceTo(timer.due);
    this.#nesting = timer.nesting;
    this.#eagerness = timer.eagerness = timer.delay === 0 ? timer.eagerness + 1 : 0;
    if (timer.eagerness === RUNAWAY_REARMS && !this.#flowing) {
      this.runaway = timer.handler.name || clip(String(timer.handler), 80);
    }
    if (timer.repeats) this.#arm(timer, timer.due);
    try {
      timer.run();
    } catch (error) {
      reportError(error);
    }
  }

  /** The index after every timer that is due by `due`. */
  #placeFor(due: number): number {
    let [low, high] = [0, this.#byDue.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.#byDue[middle] as Timer).due <= due) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
