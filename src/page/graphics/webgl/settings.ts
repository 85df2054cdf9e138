import { type Area, Effect, EVERYWHERE, STATE, Write } from "../effect.ts";

export const NOTHING: readonly object[] = [];

/** For a call that must run, such as a deletion, but can wait its turn. */
export const ALWAYS_LIVE = new Effect([], NOTHING, true);

/** Overwrites `area` of a piece of state. */
export function setting(
  resource: object,
  reads: readonly object[],
  area: Area = EVERYWHERE,
): Effect {
  return new Effect([new Write(resource, STATE, area, true)], reads, false);
}

/** For a call that makes two settings. */
export function both(first: Effect, second: Effect): Effect {
  return new Effect([...first.writes, ...second.writes], [...first.reads, ...second.reads], false);
}

/** State that selects what later calls act on, such as the bound texture. Those calls read it. */
export class Binding<Value> {
  value: Value;
  /** The reads of a call that acts on what is bound here. */
  readonly reads: readonly object[];
  /** Of a call that sets it. */
  readonly effect: Effect;

  /** `within` selects this binding in turn, as the active unit selects a texture binding. */
  constructor(value: Value, within: readonly object[] = NOTHING) {
    this.value = value;
    this.reads = [this, ...within];
    this.effect = setting(this, within);
  }

  set(value: Value): Effect {
    this.value = value;
    return this.effect;
  }
}

interface Node {
  children?: Map<unknown, Node>;
  effect?: Effect;
}

/** Forgetting the keys only keeps the calls that are queued at that moment. */
const MOST_NODES = 100_000;

/**
 * Gives calls with equal keys the same resource, so that the later one overwrites the earlier. Most
 * keys hold all of the arguments. That is safe without knowing what the call means: if it is invalid,
 * the one that it replaces was too.
 */
export class Settings {
  #root: Node = {};
  #nodes = 0;

  /** `subject` is the object that the call acts on, and `reads` the bindings that select it. */
  effectOf(
    name: string,
    key: readonly unknown[],
    subject: unknown = undefined,
    reads: readonly object[] = NOTHING,
  ): Effect {
    if (this.#nodes > MOST_NODES) [this.#root, this.#nodes] = [{}, 0];
    let node = this.#child(this.#root, name);
    if (reads !== NOTHING) node = this.#child(this.#child(node, reads), subject);
    for (const step of key) node = this.#child(node, step);
    node.effect ??= setting(node, reads);
    return node.effect;
  }

  #child(node: Node, step: unknown): Node {
    node.children ??= new Map();
    let child = node.children.get(step);
    if (!child) {
      child = { children: undefined, effect: undefined };
      node.children.set(step, child);
      this.#nodes++;
    }
    return child;
  }
}
