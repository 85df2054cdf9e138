import { Signal } from "../../util/signal.ts";
import { clearTimeout, realNow, setTimeout } from "../platform/natives.ts";
import { rest } from "./rest.ts";
import { Tasks } from "./tasks.ts";

/** Loads that follow one another with no gap are given this many times the patience of one. */
const CHAIN_FACTOR = 2;
const NAMED_LOADS = 5;

interface Load {
  label: string;
  /** Its place in line, if the game hears of its end through us. */
  ordered: boolean;
  timer: number;
  /** Set once it has ended. */
  tell?: () => void;
}

/**
 * The work for which stepped time stands still. The game hears of loads in the order in which it
 * began them, each in a task of its own, so the network's timing decides nothing.
 */
export class Loads {
  /** The first module that came while frames ran. */
  missedModule: string | undefined;
  /** Labels that outlasted their patience. They are not waited for again. */
  readonly abandoned = new Set<string>();
  /** The game has heard of a load, and may have acted on it. */
  readonly told = new Signal();
  /** While this gives a promise, the game hears of no load: a screenshot is still to show its frame. */
  held: () => Promise<void> | undefined = () => undefined;
  /** Resolves when the page has the images, fonts and style sheets that it is to show. */
  untilShown: () => Promise<void> | undefined = () => undefined;
  readonly #patienceMs: number;
  readonly #pending = new Set<Load>();
  readonly #tasks = new Tasks();
  readonly #waiting: (() => void)[] = [];
  readonly #states = new Map<string, () => boolean>();
  #busySince: number | undefined;
  #telling = false;

  constructor(patienceMs: number) {
    this.#patienceMs = patienceMs;
  }

  get busy(): boolean {
    return this.#pending.size > 0 || this.#telling;
  }

  labels(): string[] {
    return [...new Set([...this.#pending].flatMap(({ label, tell }) => (tell ? [] : label)))];
  }

  /** The loads that may keep this run from being repeatable. */
  warnings(): string[] {
    const slow = [...this.abandoned]
      .slice(-NAMED_LOADS)
      .map(
        (label) =>
          `Time no longer stands still for ${label}, which took too long, so runs may differ. If it is only slow, raise loadTimeout.`,
      );
    if (this.missedModule === undefined) return slow;
    return [
      ...slow,
      `Frames ran while ${this.missedModule} was imported, so runs may differ. Time stands still for import() only under Playwright.`,
    ];
  }

  /** Resolves when nothing is pending, and the game has heard of it all. */
  drained(): Promise<void> {
    return new Promise((resolve) => (this.busy ? this.#waiting.push(resolve) : resolve()));
  }

  /** Call the result when the load ends, with the function that tells the game. */
  begin(label: string): (tell: () => void) => void {
    return this.#add(label, true);
  }

  /** Keeps time still until the result is called. For work whose end the game sees by itself. */
  hold(label: string): () => void {
    const end = this.#add(label, false);
    return () => end(() => {});
  }

  /** Keeps time still until `target` gets one of the events `endings`, or the result is called. */
  holdUntil(label: string, target: EventTarget, endings: string[]): () => void {
    const release = this.hold(label);
    for (const type of endings) target.addEventListener(type, release, { once: true });
    return release;
  }

  /** Keeps time still whenever `isPending` holds. For work that sends no event. */
  holdWhile(label: string, isPending: () => boolean): void {
    this.#states.set(label, () => isPending() && !this.abandoned.has(label));
  }

  /** A promise while time must stand still. */
  waitsFor(): Promise<void> | undefined {
    if (this.busy) return this.drained();
    for (const [label, isPending] of this.#states) {
      if (!isPending()) continue;
      const release = this.hold(label);
      const poll = (): unknown => (isPending() ? rest().then(poll) : release());
      poll();
      return this.drained();
    }
    return undefined;
  }

  /** A promise like `promise`, which settles in its turn. */
  track<Value>(label: string, promise: Promise<Value>): Promise<Value> {
    const end = this.begin(label);
    return new Promise((resolve, reject) => {
      promise.then(
        (value) => end(() => resolve(value)),
        (reason: unknown) => end(() => reject(reason)),
      );
    });
  }

  #add(label: string, ordered: boolean): (tell: () => void) => void {
    if (this.abandoned.has(label)) return (tell) => tell();
    this.#busySince ??= realNow();
    const chainLeftMs = this.#busySince + this.#patienceMs * CHAIN_FACTOR - realNow();
    const abandon = (): void => {
      this.abandoned.add(label);
      this.#pending.delete(load);
      void this.#tell();
    };
    const timer = setTimeout(abandon, Math.min(this.#patienceMs, chainLeftMs));
    const load: Load = { label, ordered, timer };
    this.#pending.add(load);
    return (tell) => {
      clearTimeout(timer);
      if (!this.#pending.has(load)) return tell();
      load.tell = tell;
      if (!ordered) this.#pending.delete(load);
      void this.#tell();
    };
  }

  #first(): Load | undefined {
    for (const load of this.#pending) if (load.ordered) return load;
    return undefined;
  }

  async #tell(): Promise<void> {
    if (this.#telling) return;
    this.#telling = true;
    do {
      while (this.held()) await this.held();
      await this.#tasks.run(1, () => {
        const load = this.#first();
        if (!load?.tell || this.held()) return;
        this.#pending.delete(load);
        load.tell();
      });
    } while (this.#first()?.tell);
    this.#telling = false;
    this.told.emit();
    if (this.#pending.size > 0) return;
    this.#busySince = undefined;
    for (const resolve of this.#waiting.splice(0)) resolve();
  }
}
