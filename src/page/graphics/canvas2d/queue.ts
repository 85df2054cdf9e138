import { Signal } from "../../../util/signal.ts";
import type { Mirror } from "../../platform/canvas2d/mirror.ts";
import { MOST_LIVE } from "../call-queue.ts";
import { type Calls, findLiveCalls, type Liveness, WIPES } from "./dead-calls.ts";
import { type Operation, Role } from "./operations.ts";

/** Dead calls are dropped at the first wipe after the queue has doubled and grown by this much more. */
const SLACK = 2000;
/** Canvases that wait in one queue. A game may make a new one for each frame. */
const MOST_CANVASES = 1000;

/** By canvas. */
export const targets = new WeakMap<object, Target>();
/** Gives what the game did that has made a queue run. */
export const flushed = new Signal<string>();
/** For a call that reads a video, by its parameters: what to tell when it leaves its queue. */
export const videoCalls = new Map<unknown[], (wasMade: boolean) => void>();
const waiting = new Set<Queue>();

/** A 2D canvas whose calls can be put off. */
export class Target {
  readonly mirror: Mirror;
  /** Undefined while nothing waits to draw on it or from it. */
  queue: Queue | undefined;
  liveness: Liveness | undefined;
  /** It feeds a video stream, which sees every frame. */
  isStreamed: boolean;
  /** Undefined until it is known. See `software.ts`. */
  skipsDraws: boolean | undefined;
  /** Without alpha, a canvas reads as transparent until some call has made the browser create it. */
  awaitsPixels = false;
  /** Whether text measures the same on it as on a new canvas. Undefined until that has been tried. */
  measuresAlike: boolean | undefined;
  /** The images that have really been drawn on it, and so have had their chance to taint it. */
  readonly images = new WeakSet<object>();
  /** The fonts that have really been set, whatever their size. True once one has been used too. */
  readonly fonts = new Map<string, boolean>();
  /** What fonts with a size in `em` have come to, by the font and the canvas's own font size. */
  readonly relativeFonts = new Map<string, string>();

  constructor(mirror: Mirror, isStreamed: boolean) {
    this.mirror = mirror;
    this.isStreamed = isStreamed;
  }

  dropDead(): void {
    this.queue?.dropDead();
  }
}

export function flushAll(cause?: string): void {
  for (const queue of waiting) queue.flush(cause);
}

function leave(parameters: unknown[], wasMade: boolean): void {
  videoCalls.get(parameters)?.(wasMade);
  videoCalls.delete(parameters);
}

/**
 * The calls of canvases that are drawn into one another. A 2D game makes ten times as many calls as a
 * WebGL game, each far cheaper, so they are kept in flat lists and not in a `CallQueue`.
 */
export class Queue implements Calls<Target> {
  operations: Operation[] = [];
  targets: Target[] = [];
  parameters: unknown[][] = [];
  flags: number[] = [];
  readonly #members: Target[] = [];
  #dropAt = SLACK;

  static of(target: Target): Queue {
    if (target.queue) return target.queue;
    if (waiting.size > MOST_CANVASES) flushAll("queue full");
    return new Queue().#admit(target);
  }

  push(operation: Operation, target: Target, parameters: unknown[], flags: number): void {
    this.operations.push(operation);
    this.targets.push(target);
    this.parameters.push(parameters);
    const length = this.flags.push(flags);
    if (length < this.#dropAt || (!(flags & WIPES) && length < 4 * MOST_LIVE.calls)) return;
    this.dropDead();
    if (this.flags.length > 2 * MOST_LIVE.calls) this.flush("queue full");
  }

  /** Makes one queue of the two. Neither's calls depend on the other's, so any order will do. */
  static link(target: Target, source: Target): void {
    const queue = Queue.of(target);
    const other = source.queue;
    if (other === queue) return;
    if (other) {
      for (const [at, operation] of other.operations.entries()) {
        queue.operations.push(operation);
        queue.targets.push(other.targets[at] as Target);
        queue.parameters.push(other.parameters[at] as unknown[]);
        queue.flags.push(other.flags[at] as number);
      }
      waiting.delete(other);
    }
    for (const member of other ? other.#members : [source]) queue.#admit(member);
  }

  get isCrowded(): boolean {
    return this.#members.length > MOST_CANVASES;
  }

  /** Runs the live calls. The queue is not used again. */
  flush(cause?: string): void {
    this.dropDead();
    // To paint a label or a texture on a canvas of its own is no loss worth reporting.
    const isShown = ({ mirror }: Target): boolean => Reflect.get(mirror.canvas, "isConnected");
    const draws = this.operations.some(({ role }) => role <= Role.drawPath);
    if (cause && draws && this.#members.some(isShown)) flushed.emit(cause);
    waiting.delete(this);
    for (const member of this.#members) member.queue = undefined;
    this.#run(this.flags.length);
  }

  /** Runs the calls up to the one with these parameters, and that one. */
  runThrough(parameters: unknown[]): void {
    this.#run(this.parameters.indexOf(parameters) + 1);
  }

  #run(count: number): void {
    const [targets, parameters] = [this.targets.splice(0, count), this.parameters.splice(0, count)];
    this.flags.splice(0, count);
    for (const [at, { native }] of this.operations.splice(0, count).entries()) {
      Reflect.apply(native, targets[at]?.mirror.context, parameters[at] as unknown[]);
      if (videoCalls.size > 0) leave(parameters[at] as unknown[], true);
    }
  }

  #admit(target: Target): this {
    waiting.add(this);
    this.#members.push(target);
    target.queue = this;
    return this;
  }

  dropDead(): void {
    const live = findLiveCalls(this, (source) => targets.get(source as object));
    for (const member of this.#members) member.liveness = undefined;
    const places: number[] = [];
    for (let at = 0; at < live.length; at++) {
      if (live[at]) places.push(at);
      else if (videoCalls.size > 0) leave(this.parameters[at] as unknown[], false);
    }
    const kept = <Item>(list: Item[]): Item[] => places.map((at) => list[at] as Item);
    this.operations = kept(this.operations);
    this.targets = kept(this.targets);
    this.parameters = kept(this.parameters);
    this.flags = kept(this.flags);
    this.#dropAt = 2 * places.length + SLACK;
  }
}
