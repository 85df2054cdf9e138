import { afterGetter, around, aroundConstructor, replaceMethod } from "../../platform/patch.ts";
import type { SourceHost } from "../source.ts";

/** `performance.now`, and the times that count from the same origin: events', marks' and measures'. */
export function performanceTimes({ time, repeatable }: SourceHost): void {
  const { prototype } = Performance;
  const { performance: page } = globalThis;
  const { now: nativeNow } = prototype;
  const { now } = {
    now(this: unknown): number {
      return this === page ? time.read() : nativeNow.call(this);
    },
  };
  replaceMethod(prototype, "now", now);

  const stamps = new WeakMap<Event, number>();
  afterGetter<Event, number>(Event.prototype, "timeStamp", (real, event) => {
    const stamp = stamps.get(event) ?? time.at(real);
    stamps.set(event, stamp);
    return stamp;
  });

  /** The browser would read its own clock for a time that the game leaves out. */
  function markNow<Mark>(create: () => Mark, parameters: unknown[]): Mark {
    const options = parameters[1] ?? {};
    if (parameters.length > 0 && typeof options === "object") {
      const { detail, startTime = time.now() } = options as PerformanceMarkOptions;
      parameters[1] = { detail, startTime };
    }
    return create();
  }
  around(prototype, "mark", (call, _, parameters) => markNow(call, parameters));
  aroundConstructor("PerformanceMark", markNow);
  around(prototype, "measure", (call, _, parameters) => {
    const [, from, endMark] = parameters;
    const { start, end, duration, detail } = (
      typeof from === "object" || from === undefined ? (from ?? {}) : { start: `${from}` }
    ) as PerformanceMeasureOptions;
    const endsNow = end === undefined && duration === undefined && endMark === undefined;
    // A detail with no time at all is an error, which the browser reports.
    if (parameters.length > 0 && endsNow && (start !== undefined || detail === undefined))
      parameters[1] = { start, detail, end: time.now() };
    return call();
  });

  if (!repeatable) return;
  afterGetter(prototype, "timeOrigin", () => time.dateOrigin);
  afterGetter(globalThis.PerformanceTiming?.prototype, "navigationStart", () => time.dateOrigin);
}
