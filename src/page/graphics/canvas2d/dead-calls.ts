/**
 * Finds the dead 2D calls, by the rule of `../call-queue.ts`. It goes from the last call to the first,
 * and keeps for each canvas what the live calls after that point will overwrite without reading.
 */
import { settingAfter } from "../../platform/canvas2d/scratch.ts";
import {
  ALL_STATE,
  FILL_DITHER,
  type Operation,
  Role,
  STROKE_DITHER,
  TRANSFORM,
} from "./operations.ts";

/** The call replaces every pixel of its canvas. */
export const WIPES = 1;
/** The path was not empty after the call. Each change of the transform then rounds it anew. */
export const HAS_PATH = 2;
/** It draws with a gradient, and so may turn dithering on. */
export const MAY_DITHER = 4;
/** It certainly does, since it lands on the canvas. */
export const DITHERS = 8;

/** Calls, as one list for each of their parts. */
export interface Calls<Target> {
  operations: Operation[];
  targets: Target[];
  parameters: unknown[][];
  flags: number[];
}

interface Target {
  liveness: Liveness | undefined;
}

export class Liveness {
  arePixelsDead = false;
  isPathDead = false;
  deadState = 0;
  liveCalls = 0;
  /** For each `restore` whose `save` is still to be found: its place, `deadState` and `liveCalls`. */
  readonly restores: number[] = [];
}

/** Marks the live calls with 1. `sourceOf` gives the canvas that a draw reads, if it is queued too. */
export function findLiveCalls(
  { operations, targets, parameters, flags }: Calls<Target>,
  sourceOf: (given: unknown) => Target | undefined,
): Uint8Array {
  const live = new Uint8Array(operations.length);
  for (let at = operations.length - 1; at >= 0; at--) {
    const after = livenessOf(targets[at] as Target);
    const { role, bits } = operations[at] as Operation;
    const flag = flags[at] as number;
    switch (role) {
      case Role.draw:
      case Role.drawPath: {
        if (after.arePixelsDead && !(flag & MAY_DITHER && !(after.deadState & bits))) continue;
        // A draw that is kept only for its dithering does not mind whether that was on before.
        const dithering = after.arePixelsDead ? after.deadState & (FILL_DITHER | STROKE_DITHER) : 0;
        after.deadState = flag & DITHERS ? dithering | bits : dithering;
        after.arePixelsDead ||= (flag & WIPES) !== 0;
        if (role === Role.drawPath) after.isPathDead = false;
        const source = sourceOf(parameters[at]?.[0]);
        if (source) livenessOf(source).arePixelsDead = false;
        break;
      }
      case Role.set:
        if (after.deadState & bits) continue;
        if (settingAfter(31 - Math.clz32(bits), parameters[at]?.[0]) !== undefined)
          after.deadState |= bits;
        break;
      case Role.replace:
      case Role.change:
        if (after.deadState & bits && (after.isPathDead || !(flag & HAS_PATH))) continue;
        if (role === Role.replace) after.deadState |= bits;
        else after.deadState &= ~bits;
        break;
      case Role.clip:
        if (after.deadState & bits) continue;
        after.deadState &= ~TRANSFORM;
        after.isPathDead = false;
        break;
      case Role.beginPath:
        if (after.isPathDead) continue;
        after.isPathDead = true;
        break;
      case Role.addToPath:
        if (after.isPathDead) continue;
        after.deadState &= ~TRANSFORM;
        break;
      case Role.restore: {
        // It stays live if its save ran before the queue began.
        live[at] = 1;
        after.restores.push(at, after.deadState, after.liveCalls);
        const movesPath = !after.isPathDead && flag & HAS_PATH;
        after.deadState = movesPath ? ALL_STATE & ~TRANSFORM : ALL_STATE;
        if (movesPath) after.liveCalls++;
        continue;
      }
      case Role.save: {
        const liveCalls = after.restores.pop();
        const deadState = after.restores.pop() ?? 0;
        const restore = after.restores.pop();
        if (restore !== undefined && liveCalls === after.liveCalls) {
          live[restore] = 0;
          after.deadState = deadState;
          continue;
        }
        after.deadState &= deadState;
        break;
      }
      case Role.reset:
        after.arePixelsDead = after.isPathDead = true;
        after.deadState = ALL_STATE;
        break;
      default:
        if (after.deadState === ALL_STATE) continue;
        after.deadState = 0;
    }
    live[at] = 1;
    after.liveCalls++;
  }
  return live;
}

function livenessOf(target: Target): Liveness {
  target.liveness ??= new Liveness();
  return target.liveness;
}
