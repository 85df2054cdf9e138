import { realDate, realNow } from "../natives.ts";
import type { Clock } from "./clock.ts";
import { seededRandom } from "./random.ts";

/** The date at which the stepped clock starts. */
const STEPPED_DATE = globalThis.Date.UTC(2025, 0, 1, 12);

/** Points the page's time functions at the clock. */
export function installClock({ name, seed, frames, time, timers }: Clock): void {
  const setTimer =
    (repeats: boolean) =>
    (handler: TimerHandler, delay = 0, ...parameters: unknown[]): number => {
      const run = typeof handler === "function" ? handler : new Function(handler);
      return timers.set(() => run.apply(globalThis, parameters), delay, repeats);
    };
  const clearTimer = (id?: number): void => timers.clear(Number(id));

  Object.assign(globalThis, {
    setTimeout: setTimer(false),
    setInterval: setTimer(true),
    clearTimeout: clearTimer,
    clearInterval: clearTimer,
    requestAnimationFrame: (callback: FrameRequestCallback): number => frames.request(callback),
    cancelAnimationFrame: (id: number): void => frames.cancel(id),
  });
  Performance.prototype.now = (): number => time.now();

  const dateOrigin = name === "stepped" ? STEPPED_DATE : realDate() - realNow();
  installDate(() => Math.floor(dateOrigin + time.now()));
  if (seed !== undefined) Math.random = seededRandom(seed);
}

function installDate(now: () => number): void {
  const NativeDate = globalThis.Date;
  NativeDate.now = now;
  globalThis.Date = new Proxy(NativeDate, {
    apply: () => new NativeDate(now()).toString(),
    construct: (target, parameters, subclass) =>
      Reflect.construct(target, parameters.length > 0 ? parameters : [now()], subclass),
  });
  NativeDate.prototype.constructor = globalThis.Date;
}
