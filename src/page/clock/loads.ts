import { Signal } from "../../util/signal.ts";
import { LoadChain } from "./load-chain.ts";
import { identify, type LoadIdentity, type LoadName } from "./load-name.ts";
import { rest } from "./rest.ts";
import { Tasks } from "./tasks.ts";

/** Waiting is counted in ticks of a timer, so a main thread that was blocked loses only one. */
const TICKS_PER_TIMEOUT = 10;
/** The most loads that a message names. */
const NAMED_LOADS = 5;

interface Load extends LoadIdentity {
  startTick: number;
  /** Tells the game. Set once the load has ended. */
  deliver?: () => void;
}

interface LoadsOptions {
  timeoutMs: number;
  /** While this gives a promise, the game hears of no load: a screenshot is still to show its frame. */
  held(): Promise<void> | undefined;
  onGivenUp(label: string): void;
}

/**
 * The work for which stepped time stands still. The game hears of loads in the order in which it
 * began them, each in a task of its own, so the network's timing decides nothing.
 *
 * Time must go on in the end. A load is given up if it is stuck, which means that nothing at all has
 * arrived for `timeoutMs`, or if it is part of a loop (see `LoadChain`). The game then hears of it
 * whenever it arrives.
 */
export class Loads {
  /** The game may have heard of a load, and acted on it. */
  readonly delivered = new Signal();
  readonly #options: LoadsOptions;
  readonly #tasks = new Tasks();
  /** The loads that have not ended. */
  readonly #pending = new Set<Load>();
  /** The loads that we are still to deliver, ended or not, in the order begun. */
  readonly #line = new Set<Load>();
  readonly #states: { label: string; isPending(): boolean; waited: boolean }[] = [];
  readonly #givenUpLabels = new Set<string>();
  /** The keys and labels that are not waited for again. */
  readonly #ignored = new Set<string>();
  readonly #waiting: (() => void)[] = [];
  /** Set from the first load until all have been delivered. */
  #chain: LoadChain | undefined;
  #timer: ReturnType<typeof setInterval> | undefined;
  #tick = 0;
  #progressTick = 0;
  #delivering = false;

  constructor(options: LoadsOptions) {
    this.#options = options;
  }

  get timeoutMs(): number {
    return this.#options.timeoutMs;
  }

  get busy(): boolean {
    return this.#chain !== undefined;
  }

  /** Names the oldest loads that have not ended. */
  labels(): string[] {
    const labels = [...new Set([...this.#pending].map(({ label }) => label))];
    const others = labels.splice(NAMED_LOADS).length;
    return others > 0 ? [...labels, `${others} more`] : labels;
  }

  warnings(): string[] {
    return [...this.#givenUpLabels]
      .slice(-NAMED_LOADS)
      .map(
        (label) =>
          `Time no longer stands still for ${label}, which took too long, so runs may differ. If it is only slow, raise loadTimeout.`,
      );
  }

  /** Whether such a load has been given up for good. */
  ignores(name: LoadName): boolean {
    return this.#ignores(identify(name));
  }

  /** Call the result when the load ends, with the function that tells the game. */
  begin(name: LoadName): (deliver: () => void) => void {
    return this.#add(name, true);
  }

  /** A promise like `promise`, which settles in its turn. */
  track<Value>(name: LoadName, promise: Promise<Value>): Promise<Value> {
    const end = this.begin(name);
    return new Promise((resolve, reject) => {
      promise.then(
        (value) => end(() => resolve(value)),
        (reason: unknown) => end(() => reject(reason)),
      );
    });
  }

  /** Keeps time still until the result is called. For work whose end the game sees by itself. */
  hold(name: LoadName): () => void {
    const end = this.#add(name, false);
    return () => end(() => {});
  }

  /** Keeps time still until `target` gets one of the events `endings`, or the result is called. */
  holdUntil(name: LoadName, target: EventTarget, endings: string[]): () => void {
    const release = this.hold(name);
    for (const type of endings) target.addEventListener(type, release, { once: true });
    return release;
  }

  /** Keeps time still whenever `isPending` holds. For work that sends no event. */
  holdWhile(label: string, isPending: () => boolean): void {
    this.#states.push({ label, isPending, waited: false });
  }

  /** Something has arrived, though no load has ended, so nothing counts as stuck yet. */
  progressed(): void {
    this.#progressTick = this.#tick;
  }

  /** While time must stand still: a promise that the game has heard of everything. */
  waitsFor(): Promise<void> | undefined {
    if (!this.busy) this.#holdForStates();
    return this.busy ? new Promise((resolve) => this.#waiting.push(resolve)) : undefined;
  }

  #holdForStates(): void {
    for (const state of this.#states) {
      const isPending = state.isPending();
      // One that was given up is waited for again only after it has ended once.
      const begins = isPending && !state.waited;
      state.waited = isPending;
      if (!begins) continue;
      const release = this.hold(state.label);
      const poll = (): void => {
        state.waited = state.isPending();
        if (state.waited && this.busy) void rest().then(poll);
        else release();
      };
      poll();
    }
  }

  #ignores({ key, label }: LoadIdentity): boolean {
    return this.#ignored.has(key) || this.#ignored.has(label);
  }

  #add(name: LoadName, inLine: boolean): (deliver: () => void) => void {
    const load: Load = { ...identify(name), startTick: this.#tick };
    if (this.#ignores(load)) return (deliver) => deliver();
    this.#chain ??= this.#startChain();
    const chain = this.#chain;
    if (!chain.admit(load, this.#pending.size)) {
      this.#ignored.add(load.label);
      this.#giveUp(load);
      return (deliver) => deliver();
    }
    this.#pending.add(load);
    if (inLine) this.#line.add(load);
    return (deliver) => {
      if (!this.#pending.delete(load)) return deliver();
      load.deliver = deliver;
      chain.ended(load);
      this.progressed();
      void this.#deliver();
    };
  }

  #startChain(): LoadChain {
    const startTick = this.#tick;
    this.#timer = setInterval(() => this.#onTick(), this.#options.timeoutMs / TICKS_PER_TIMEOUT);
    return new LoadChain(() => (this.#tick - startTick) / TICKS_PER_TIMEOUT);
  }

  #onTick(): void {
    const stuckSince = ++this.#tick - TICKS_PER_TIMEOUT;
    if (this.#progressTick >= stuckSince) return;
    const stuck = [...this.#pending].filter(({ startTick }) => startTick < stuckSince);
    // Holds may only be waiting for a load that has arrived, and is in line behind a stuck one.
    const isBlocked = [...this.#line].some(({ deliver }) => deliver);
    const blockers = isBlocked ? stuck.filter((load) => this.#line.has(load)) : [];
    if (blockers.length > 0) this.progressed();
    const stuckBefore = new Set(this.#givenUpLabels);
    for (const load of blockers.length > 0 ? blockers : stuck) {
      // A URL would stick again. If another query of it has too, it is a long poll.
      if (load.hasUrl) this.#ignored.add(stuckBefore.has(load.label) ? load.label : load.key);
      this.#giveUp(load);
    }
  }

  #giveUp(load: Load): void {
    this.#pending.delete(load);
    this.#line.delete(load);
    this.#givenUpLabels.add(load.label);
    this.#options.onGivenUp(load.label);
    void this.#deliver();
  }

  #next(): Load | undefined {
    return this.#line.values().next().value;
  }

  async #deliver(): Promise<void> {
    if (this.#delivering) return;
    this.#delivering = true;
    const { held } = this.#options;
    do {
      while (held()) await held();
      await this.#tasks.run(1, () => {
        const load = this.#next();
        if (!load?.deliver || held()) return;
        this.#line.delete(load);
        load.deliver();
      });
    } while (this.#next()?.deliver);
    this.#delivering = false;
    this.delivered.emit();
    if (this.#pending.size > 0) return;
    clearInterval(this.#timer);
    this.#chain = undefined;
    for (const resolve of this.#waiting.splice(0)) resolve();
  }
}
