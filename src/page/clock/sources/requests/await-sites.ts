import { constructorOf } from "../../../platform/awaits.ts";
import type { FixedStep } from "../../fixed-step.ts";

/** A place in the game's code is judged once it has awaited this often. */
const AWAITS_BEFORE_TRUST = 30;
/** Enough to tell the callers of a helper apart. */
const STACK_DEPTH = 3;

/**
 * A game whose loop is `await new Promise(requestAnimationFrame)` awaits on every frame, and would pay
 * for a question each time. So the places that await often are sampled. An import settles in a task of
 * the browser's; a place whose promise settles inside a step is a loop, and is trusted from then on.
 */
export class AwaitSites {
  readonly #step: FixedStep;
  readonly #awaits = new Map<string, number>();
  readonly #trusted = new Set<string>();

  constructor(step: FixedStep) {
    this.#step = step;
  }

  /** Call it from the listener of `onAwait`. */
  mayImport(promise: object): boolean {
    const site = awaitingSite();
    if (site === undefined) return true;
    if (this.#trusted.has(site)) return false;
    const awaits = (this.#awaits.get(site) ?? 0) + 1;
    this.#awaits.set(site, awaits % AWAITS_BEFORE_TRUST);
    if (awaits === AWAITS_BEFORE_TRUST && promise instanceof Promise) {
      const judge = (): unknown => this.#step.inGame && this.#trusted.add(site);
      promise.then(judge, judge);
    }
    return true;
  }
}

function awaitingSite(): string | undefined {
  const errors = Error as {
    stackTraceLimit?: number;
    captureStackTrace?(holder: object, below: object): void;
  };
  const limit = errors.stackTraceLimit;
  const holder: { stack?: unknown } = {};
  errors.stackTraceLimit = STACK_DEPTH;
  errors.captureStackTrace?.(holder, constructorOf);
  errors.stackTraceLimit = limit;
  return holder.stack?.toString();
}
