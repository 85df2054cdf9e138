/**
 * Gives a replayed game the pixel ratio, locale and time zone of its recording. A browser's own can be
 * set only as Playwright makes a context, and in a person's browser not at all.
 */
import type { Recording } from "../../protocol/recording.ts";
import { afterGetter, around, replaceMethod } from "../platform/patch.ts";
import { readEnvironment } from "./begin-load.ts";
import { patchTimeZone } from "./time-zone.ts";

const INTL_CLASSES = [
  ...["Collator", "DateTimeFormat", "DisplayNames", "DurationFormat", "ListFormat"],
  ...["NumberFormat", "PluralRules", "RelativeTimeFormat", "Segmenter"],
];

export function patchEnvironment({ pixelRatio, locale, timeZone }: Recording): void {
  const real = readEnvironment();
  if (real.pixelRatio !== pixelRatio) afterGetter(window, "devicePixelRatio", () => pixelRatio);
  if (real.timeZone !== timeZone) patchTimeZone(timeZone);
  if (real.timeZone !== timeZone || real.locale !== locale) patchFormats(locale, timeZone);
  if (real.locale === locale) return;
  const languages = Object.freeze([locale]);
  afterGetter(Navigator.prototype, "language", () => locale);
  afterGetter(Navigator.prototype, "languages", () => languages);
}

/** Fills in the locale and the zone wherever the game leaves them to the browser. */
function patchFormats(locale: string, timeZone: string): void {
  const fill = (given: unknown[], isDate: boolean, at = 0): unknown[] => {
    const [locales, options] = given.slice(at) as [unknown, Intl.DateTimeFormatOptions?];
    if (locales === undefined || locales === "default" || `${locales}` === "") given[at] = locale;
    if (isDate) given[at + 1] = { ...options, timeZone: options?.timeZone ?? timeZone };
    return given;
  };
  for (const name of INTL_CLASSES.filter((known) => known in Intl)) {
    const isDate = name === "DateTimeFormat";
    const filling = new Proxy(Reflect.get(Intl, name), {
      apply: (native, self, given) => Reflect.apply(native, self, fill(given, isDate)),
      construct: (native, given, subclass) =>
        Reflect.construct(native, fill(given, isDate), subclass),
    });
    replaceMethod(Intl, name, filling);
  }
  const patch = (owner: object, name: string, at?: number): void =>
    around(owner, name, (call, _, given) => fill(given, owner === Date.prototype, at) && call());
  for (const part of ["", "Date", "Time"]) patch(Date.prototype, `toLocale${part}String`);
  for (const owner of [Number.prototype, BigInt.prototype]) patch(owner, "toLocaleString");
  for (const letters of ["Lower", "Upper"]) patch(String.prototype, `toLocale${letters}Case`);
  patch(String.prototype, "localeCompare", 1);
}
