import { expect, test } from "vitest";
import { identityOf, parseCookie } from "./cookie-text.ts";

const NOON = Date.UTC(2025, 0, 31, 12);

test.each([
  ["a=1; expires=Fri, 31 Jan 2025 12:00:00 GMT", NOON],
  ["a=1;Expires = Fri, 31-Jan-2025 12:00:00 UTC; path=/", NOON],
  ["a=1; expires=Fri Jan 31 2025 12:00:00 GMT+0100 (Central European Time)", NOON],
  ["a=1; max-age=60; expires=Fri, 31 Jan 2025 12:00:00 GMT", 61_000],
  ["a=1; max-age=60; max-age=-1", 0],
  ["a=1; max-age=soon", undefined],
  ["a=1; expires=2025-01-31T12:00:00.000Z", undefined],
  ["a=1; expires=Invalid Date", undefined],
  ["expires=Fri, 31 Jan 2025 12:00:00 GMT", undefined],
])("%s expires as a browser has it", (text, expires) => {
  expect(parseCookie(text, 1000).expires).toBe(expires);
});

test("a cookie is known by its name, domain and path, which defaults to the page's folder", () => {
  const identity = (text) => identityOf(parseCookie(text, 0), "/games/index.html");
  expect(identity(" a = 1")).toBe(identity("a=2; path=/games"));
  expect(identity("a=1; domain=.Site.test")).toBe(identity("a=1; domain=site.test"));
  expect(identity("a=1")).not.toBe(identity("a=1; path=/"));
});
