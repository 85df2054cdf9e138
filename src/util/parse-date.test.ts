import fc from "fast-check";
import { expect, test } from "vitest";
import { parseDate } from "./parse-date.ts";

test.each([
  ["2025-12-24", new Date(2025, 11, 24)],
  [" 2025/1/5 ", new Date(2025, 0, 5)],
  ["2025-12-24 18:30", new Date(2025, 11, 24, 18, 30)],
  ["24.12.2025, 8:05:09", new Date(2025, 11, 24, 8, 5, 9)],
  ["Dec 24, 2025", new Date(2025, 11, 24)],
  ["Wednesday, December 24th 2025 at 6pm", new Date(2025, 11, 24, 18)],
  ["24 Sept 2025 12:15\u202fAM", new Date(2025, 8, 24, 0, 15)],
  ["2024-02-29 UTC", new Date("2024-02-29T00:00Z")],
  ["2025-12-24T18:30:00.250-05:30", new Date("2025-12-25T00:00:00.250Z")],
  ["1766601000000", new Date(1766601000000)],
  [0, new Date(0)],
])("%j is a date", (given, date) => {
  expect(parseDate(given)).toBe(date.getTime());
});

test.each([
  ["level 1", "not a date"],
  ["2025-02-30", "not a date"],
  ["2025-13-01", "not a date"],
  ["2025-12-24 25:00", "not a date"],
  ["2025-12-24 18:30 EST", "not a date"],
  ["2025", "not a date"],
  ["", "not a date"],
  [new Date(NaN), "not a date"],
  [Infinity, "not a date"],
  [null, "not a date"],
  ["01/02/2025", "day or the month first"],
  [1766601000, "seconds"],
])("%j is refused", (given, cause) => {
  expect(parseDate(given)).toContain(cause);
});

test("whatever a Date prints as gives that date back", () => {
  const seconds = fc.integer({ min: 2e8, max: 4e9 });
  const property = fc.property(seconds, (count) => {
    const date = new Date(count * 1000);
    for (const form of [date, +date, date.toISOString(), date.toUTCString(), date.toString()])
      expect(parseDate(form)).toBe(+date);
  });
  fc.assert(property, { seed: 1 });
});
