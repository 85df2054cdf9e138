import type { Effect } from "../effect.ts";

/** WebGL 1 has a subset of these methods, and the same constants. */
export type Gl = WebGL2RenderingContext;
export const GL = WebGL2RenderingContext;

export type GlMethod = (...parameters: never[]) => unknown;

/**
 * Follows one call in our copy of the context's state, and gives its effect. Undefined means that the
 * call must run at once, and that the copy has not changed.
 */
export type Describer = (parameters: never) => Effect | undefined;

/** Hears of a call that has just run. */
export type Observer = (result: never, parameters: never) => void;

/** One part of our copy of the context's state. Names have no extension suffix. */
export interface StatePart {
  describerFor(name: string): Describer | undefined;
  readonly observers?: Readonly<Record<string, Observer>>;
}

let lastId = 0;

export function newId(): number {
  return ++lastId;
}

/** Our records of one kind of WebGL object. */
export class Handles<Record extends object> {
  readonly #records = new WeakMap<object, Record>();

  /** A lost context creates nothing. */
  add(handle: object | null, record: Record): void {
    if (handle) this.#records.set(handle, record);
  }

  /** Null for null. Undefined for what WebGL refuses: a deleted, foreign or wrong kind of object. */
  get(handle: unknown): Record | null | undefined {
    return handle === null || handle === undefined ? null : this.#records.get(handle as object);
  }

  remove(handle: unknown): Record | undefined {
    const record = this.#records.get(handle as object);
    this.#records.delete(handle as object);
    return record;
  }
}
