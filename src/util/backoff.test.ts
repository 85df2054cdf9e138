import { expect, test } from "vitest";
import { backoff } from "./backoff.ts";

test("work that stays slow rests for longer, and one slow turn changes nothing", () => {
  expect([2, 2, 900, 2, 30, 30].map(backoff(50))).toEqual([0, 100, 100, 100, 100, 1500]);
});
