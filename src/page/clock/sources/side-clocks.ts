import { afterGetter, around, aroundSetter } from "../../platform/patch.ts";

/** The part of `Temporal` that is used here, which not every browser has. */
interface TemporalApi {
  Now: { timeZoneId(): string };
  Instant: {
    fromEpochMilliseconds(ms: number): { toZonedDateTimeISO(zone: unknown): object };
  };
}

const ZONED_PARTS = {
  instant: "toInstant",
  zonedDateTimeISO: undefined,
  plainDateTimeISO: "toPlainDateTime",
  plainDateISO: "toPlainDate",
  plainTimeISO: "toPlainTime",
};

/** Gives the game's date to the other ways of asking for the present, which would read the system's. */
export function followDate(): void {
  const gameNow = (): number => globalThis.Date.now();
  const { prototype } = Intl.DateTimeFormat;
  afterGetter<object, (date?: unknown) => string>(
    prototype,
    "format",
    (format) =>
      (date = gameNow()) =>
        format(date),
  );
  around(prototype, "formatToParts", (call, _, parameters) => {
    if (parameters[0] === undefined) parameters[0] = gameNow();
    return call();
  });

  const temporal = Reflect.get(globalThis, "Temporal") as TemporalApi | undefined;
  if (!temporal) return;
  for (const [name, part] of Object.entries(ZONED_PARTS)) {
    around(temporal.Now, name, (_call, _self, [zone = temporal.Now.timeZoneId()]) => {
      const zoned = temporal.Instant.fromEpochMilliseconds(gameNow()).toZonedDateTimeISO(zone);
      return part ? Reflect.get(zoned, part).call(zoned) : zoned;
    });
  }
}

/** A smooth scroll runs on real time, so it would be somewhere else on a given frame of each run. */
export function scrollAtOnce(): void {
  for (const owner of [window, Element.prototype]) {
    for (const name of ["scroll", "scrollTo", "scrollBy"]) {
      around(owner, name, (call, _, parameters) => {
        const [x, y] = parameters;
        const { left, top } =
          parameters.length > 1 ? { left: Number(x), top: Number(y) } : Object(x);
        parameters.splice(0, Infinity, { left, top, behavior: "instant" });
        return call();
      });
    }
  }
  around(Element.prototype, "scrollIntoView", (call, _, parameters) => {
    const options = parameters[0] === false ? { block: "end" } : (parameters[0] as object);
    parameters[0] = { ...options, behavior: "instant" };
    return call();
  });
  // An element's own `scrollTo` may be the game's, and may set these.
  const { scrollTo } = Element.prototype;
  for (const [name, side] of Object.entries({ scrollLeft: "left", scrollTop: "top" })) {
    aroundSetter<Element>(Element.prototype, name, (_, element, value) =>
      Reflect.apply(scrollTo, element, [{ [side]: Number(value) }]),
    );
  }
}
