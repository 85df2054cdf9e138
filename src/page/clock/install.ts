import { realDate, realNow } from "../platform/natives.ts";
import { afterGetter } from "../platform/patch.ts";
import type { GameTime } from "./game-time.ts";
import type { SourceHooks, SourceHost } from "./source.ts";
import { seededRandom } from "./sources/random.ts";

/** The date at which the stepped clock starts. */
const STEPPED_DATE = globalThis.Date.UTC(2025, 0, 1, 12);
/** An idle callback runs once the frame is over, and is offered this long. */
const [IDLE_DELAY_MS, IDLE_MS] = [16, 10];
/** After this many reads of one moment, each further read moves time on. */
const [SPIN_READS, SPIN_STEP_MS] = [1_000_000, 1 / 128];

/** Points the page's time functions at the clock. */
export function installClock({ repeatable, seed, frames, time, timers }: SourceHost): SourceHooks {
  const warnings = (): string[] =>
    timers.runaway === undefined
      ? []
      : [
          `The timer \`${timers.runaway}\` keeps re-arming itself at 0 ms. It fires every 4 ms of game time, as in a browser, which slows stepping.`,
        ];
  const setTimer =
    (repeats: boolean) =>
    (handler: TimerHandler, delay = 0, ...parameters: unknown[]): number => {
      const run = typeof handler === "function" ? handler : new Function(handler);
      return timers.set(() => run.apply(globalThis, parameters), run, delay, repeats);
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
  const now = repeatable ? withoutEndlessSpin(time) : (): number => time.now();
  Performance.prototype.now = now;
  const stamps = new WeakMap<Event, number>();
  afterGetter<Event, number>(Event.prototype, "timeStamp", (real, event) => {
    const stamp = stamps.get(event) ?? time.at(real);
    stamps.set(event, stamp);
    return stamp;
  });

  const dateOrigin = repeatable ? STEPPED_DATE : realDate() - realNow();
  installDate(() => Math.floor(dateOrigin + now()));
  if (seed !== undefined) Math.random = seededRandom(seed);
  if (!repeatable) return { warnings };
  afterGetter(Performance.prototype, "timeOrigin", () => STEPPED_DATE);
  afterGetter<AnimationTimeline, unknown>(
    AnimationTimeline.prototype,
    "currentTime",
    (real, line) => (line === document.timeline ? frames.stamp : real),
  );
  Object.assign(globalThis, {
    requestIdleCallback: (callback: IdleRequestCallback): number =>
      timers.set(() => callback(idleDeadline()), callback, IDLE_DELAY_MS, false),
    cancelIdleCallback: clearTimer,
  });
  return { warnings };
}

/** Stepped time does not move inside a task, so `while (performance.now() < end)` would never end. */
function withoutEndlessSpin(time: GameTime): () => number {
  let [last, reads] = [0, 0];
  return () => {
    if (time.now() !== last) reads = 0;
    if (++reads > SPIN_READS) time.advanceTo(time.now() + SPIN_STEP_MS);
    last = time.now();
    return last;
  };
}

/** It runs down as it is read, so that a loop on it does the same work on every run. */
function idleDeadline(): IdleDeadline {
  let reads = 0;
  return { didTimeout: false, timeRemaining: () => Math.max(0, IDLE_MS - reads++ / 10) };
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
