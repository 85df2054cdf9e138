import { quote } from "./text.ts";

const MONTHS =
  "january february march april may june july august september october november december";
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /;
const DAY_FORMS = [
  /^(?<year>\d{4})[-/.](?<month>\d\d?)[-/.](?<day>\d\d?)(?!\d)/,
  /^(?<day>\d\d?)\.(?<month>\d\d?)\.(?<year>\d{4})/,
  /^(?<day>\d\d?)(st|nd|rd|th)?[ -](?<month>[a-z]{3,})\.?,?[ -](?<year>\d{4})/,
  /^(?<month>[a-z]{3,})\.? (?<day>\d\d?)(st|nd|rd|th)?,? (?<year>\d{4})/,
];
const TIME = /^(?:t|,? (?:at )?)(\d\d?)(?=:| ?[ap]m)(?::(\d\d)(?::(\d\d(?:\.\d+)?))?)? ?([ap]m)?/;
/** The browser's own `toString` ends with the zone's name in brackets. */
const ZONE = /^ ?(z|utc|gmt)?(?:([+-])(\d\d?)(?::?(\d\d))?)?(?: \(.*\))?$/;
/** As milliseconds, these would be a day between 1970 and 1973. */
const LIKELY_SECONDS = { from: 1e8, to: 1e11 };
const EXAMPLES = 'Write it as "2025-12-24", "2025-12-24 18:30" or "2025-12-24T18:30:00Z".';

/**
 * A date as people write it, in milliseconds since 1970, or a sentence that says what is wrong.
 * Without a zone it is local time. `Date.parse` will not do: it takes "level 1" and "2025-02-30", and
 * reads "2025-12-24" as UTC, which in America is the day before.
 */
export function parseDate(given: unknown): number | string {
  const text = typeof given === "string" ? given.trim().toLowerCase().replace(/\s+/g, " ") : "";
  if (text === "now") return Date.now();
  const number = /^\d{9,}$/.test(text) ? Number(text) : given;
  if (typeof number === "number" && number >= LIKELY_SECONDS.from && number < LIKELY_SECONDS.to)
    return `${number} looks like seconds. Give milliseconds, as Date.now() does.`;
  if (/^\d\d?[-/]\d\d?[-/]\d\d/.test(text))
    return `${quote(given)} could have the day or the month first. ${EXAMPLES}`;
  const isNumeric = typeof number === "number" || number instanceof Date;
  const date = isNumeric ? new Date(number).getTime() : fromText(text.replace(WEEKDAY, ""));
  return Number.isNaN(date) ? `${quote(String(given))} is not a date. ${EXAMPLES}` : date;
}

function fromText(text: string): number {
  const dayMatch = DAY_FORMS.map((form) => form.exec(text)).find(Boolean);
  if (!dayMatch?.groups) return NaN;
  const { year, month = "", day } = dayMatch.groups;
  const named = MONTHS.split(" ").findIndex((name) => name.startsWith(month));
  const [y, m, d] = [Number(year), /\d/.test(month) ? Number(month) - 1 : named, Number(day)];
  const midnight = new Date(Date.UTC(y, m, d));
  if (midnight.getUTCFullYear() !== y || midnight.getUTCMonth() !== m) return NaN;

  const rest = text.slice(dayMatch[0].length);
  const [timeText = "", hours = 0, minutes = 0, seconds = 0, half] = TIME.exec(rest) ?? [];
  if (+hours > (half ? 12 : 23) || +minutes > 59 || +seconds >= 60) return NaN;
  const hour = half ? (+hours % 12) + (half === "pm" ? 12 : 0) : +hours;
  const parts = [y, m, d, hour, +minutes, 0, Math.round(+seconds * 1000)] as const;

  const zone = ZONE.exec(rest.slice(timeText.length));
  if (!zone) return NaN;
  const [, utc, sign, zoneHours = 0, zoneMinutes = 0] = zone;
  if (!utc && !sign) return new Date(...parts).getTime();
  // In "2025-12-24-18" the last number is no offset.
  if (!timeText && !utc) return NaN;
  return Date.UTC(...parts) - (sign === "-" ? -1 : 1) * (+zoneHours * 60 + +zoneMinutes) * 60_000;
}
