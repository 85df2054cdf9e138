import { around, aroundConstructor } from "../platform/patch.ts";

const [MINUTE_MS, DAY_MS] = [60_000, 86_400_000];
/** Zones change their offsets on a quarter of an hour. */
const QUARTER_MS = 15 * MINUTE_MS;
const FIELDS = ["FullYear", "Month", "Date", "Day", "Hours", "Minutes", "Seconds"];
/** A text that names its zone, or an ISO date with no time, which is in UTC. */
const ZONED_TEXT = /Z\b|:\d\d(\.\d+)?\s*[+-]\d\d|\b(GMT|UTC?|[ECMP][SD]T)\b|^\d{4}(-\d\d){0,2}$/i;

/** Makes `Date` work in another zone. A "wall" time is a local one, counted as if it were UTC. */
export function patchTimeZone(timeZone: string): void {
  const { prototype, parse } = Date;
  const realOffset = prototype.getTimezoneOffset;
  const [offsets, names] = (["longOffset", "long"] as const).map(
    (timeZoneName) => new Intl.DateTimeFormat("en", { timeZone, timeZoneName }),
  ) as [Intl.DateTimeFormat, Intl.DateTimeFormat];
  const zoneAt = (format: Intl.DateTimeFormat, time: number): string =>
    `${format.formatToParts(time).at(-1)?.value}`;
  const known = new Map<number, number>();
  const offsetIn = (quarter: number): number => {
    if (known.has(quarter)) return known.get(quarter) as number;
    const [, sign, hours = 0, minutes = 0] =
      /([+-])(\d+):(\d+)/.exec(zoneAt(offsets, quarter)) ?? [];
    const offset = (sign === "-" ? -1 : 1) * (+hours * 60 + +minutes) * MINUTE_MS;
    known.set(quarter, offset);
    return offset;
  };
  const offsetAt = (time: number): number =>
    Math.abs(time) <= 8.64e15 ? offsetIn(Math.floor(time / QUARTER_MS) * QUARTER_MS) : Number.NaN;
  const wallOf = (date: Date): Date => new Date(date.getTime() + offsetAt(date.getTime()));
  /** Where clocks change, the offset from before counts, as in the standard. */
  const fromWall = (wall: number): number => {
    const [before, after] = [offsetAt(wall - DAY_MS), offsetAt(wall + DAY_MS)];
    const isAfter = offsetAt(wall - before) !== before && offsetAt(wall - after) === after;
    return wall - (isAfter ? after : before);
  };
  const parseHere = (text: string): number => {
    const time = parse(text);
    if (ZONED_TEXT.test(text.trim())) return time;
    return fromWall(time - realOffset.call(new Date(time)) * MINUTE_MS);
  };

  for (const field of FIELDS) {
    around<Date>(prototype, `get${field}`, (_, date) =>
      Reflect.apply(Reflect.get(prototype, `getUTC${field}`), wallOf(date), []),
    );
    around<Date>(prototype, `set${field}`, (_, date, given) =>
      date.setTime(
        fromWall(Reflect.apply(Reflect.get(prototype, `setUTC${field}`), wallOf(date), given)),
      ),
    );
  }
  around<Date>(
    prototype,
    "getTimezoneOffset",
    (_, date) => 0 - offsetAt(date.getTime()) / MINUTE_MS,
  );
  const parts = { toDateString: [0, 1], toTimeString: [1, 2], toString: [0, 2] };
  for (const [name, range] of Object.entries(parts)) {
    around<Date>(prototype, name, (call, date) => {
      const time = date.getTime();
      if (Number.isNaN(time)) return call();
      const [weekday, day, month, year, clock] = wallOf(date).toUTCString().split(/,? /);
      const offset = zoneAt(offsets, time).replace(":", "").padEnd(4, "+").padEnd(8, "0");
      const texts = [
        `${weekday} ${month} ${day} ${year}`,
        `${clock} ${offset} (${zoneAt(names, time)})`,
      ];
      return texts.slice(...range).join(" ");
    });
  }
  around(Date, "parse", (_call, _self, [text]) => parseHere(`${text}`));
  aroundConstructor("Date", (construct, given) => {
    if (given.length > 1) given.splice(0, 7, fromWall(Reflect.apply(Date.UTC, Date, given)));
    else if (typeof given[0] === "string") given[0] = parseHere(given[0]);
    return construct();
  });
  around(Reflect.get(globalThis, "Temporal")?.Now, "timeZoneId", () => timeZone);
}
