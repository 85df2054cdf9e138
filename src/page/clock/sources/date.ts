import { afterGetter, around, aroundConstructor, replaceMethod } from "../../platform/patch.ts";
import type { SourceHost } from "../source.ts";

/** The part of `Temporal` that is used here, which not every browser has. */
interface TemporalApi {
  Now: { timeZoneId(): string };
  Instant: {
    fromEpochMilliseconds(ms: number): { toZonedDateTimeISO(zone: unknown): object };
  };
}

type Format = (date?: unknown) => string;

/** For each function of `Temporal.Now`, the method that gets its result from a zoned date and time. */
const TEMPORAL_CONVERSIONS = {
  instant: "toInstant",
  zonedDateTimeISO: undefined,
  plainDateTimeISO: "toPlainDateTime",
  plainDateISO: "toPlainDate",
  plainTimeISO: "toPlainTime",
};

/** Every way of asking for the present date: `Date`, `Intl.DateTimeFormat` and `Temporal.Now`. */
export function dates({ time }: SourceHost): void {
  const now = (): number => time.date();
  const NativeDate = Date;
  replaceMethod(NativeDate, "now", () => time.date());
  aroundConstructor(
    "Date",
    (construct, parameters) => {
      if (parameters.length === 0) parameters.push(now());
      return construct();
    },
    () => new NativeDate(now()).toString(),
  );
  patchFormats(now);
  patchTemporal(now);
}

function patchFormats(now: () => number): void {
  const { prototype } = Intl.DateTimeFormat;
  // A formatter gives the same function each time.
  const formats = new WeakMap<Format, Format>();
  afterGetter<object, Format>(prototype, "format", (native) => {
    const format = formats.get(native) ?? ((date) => native(date === undefined ? now() : date));
    formats.set(native, format);
    return format;
  });
  around(prototype, "formatToParts", (call, _, parameters) => {
    if (parameters[0] === undefined) parameters[0] = now();
    return call();
  });
}

function patchTemporal(now: () => number): void {
  const temporal = Reflect.get(globalThis, "Temporal") as TemporalApi | undefined;
  if (!temporal) return;
  for (const [name, conversion] of Object.entries(TEMPORAL_CONVERSIONS)) {
    around(temporal.Now, name, (_call, _self, [zone = temporal.Now.timeZoneId()]) => {
      const zoned = temporal.Instant.fromEpochMilliseconds(now()).toZonedDateTimeISO(zone);
      return conversion ? Reflect.get(zoned, conversion).call(zoned) : zoned;
    });
  }
}
