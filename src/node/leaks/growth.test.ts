import fc from "fast-check";
import { expect, test } from "vitest";
import { findGrowth } from "./growth.ts";

/** `valueAfter` gives the one reading, by the number of rounds played. */
async function run(rounds, valueAfter, least?) {
  let played = 0;
  const measure = async () => new Map([["things", { value: valueAfter(played), least }]]);
  const { leaks } = await findGrowth(rounds, () => played++, measure);
  return { leaks: leaks.length > 0, played };
}

const rounds = fc.integer({ min: 2, max: 60 });
const size = fc.integer({ min: 1, max: 1000 });
const check = (property) => fc.assert(property, { seed: 1 });

test("steady growth is a leak, also on top of a pool that fills", () =>
  check(
    fc.asyncProperty(rounds, size, size, async (rounds, rate, pool) => {
      const { leaks } = await run(rounds, (played) => played * rate + Math.min(played * 50, pool));
      expect(leaks).toBe(true);
    }),
  ));

test("a pool that is full within the rounds is none", () =>
  check(
    fc.asyncProperty(rounds, size, fc.nat(), async (rounds, rate, any) => {
      const fullAfter = any % (rounds + 1);
      expect((await run(rounds, (played) => Math.min(played, fullAfter) * rate)).leaks).toBe(false);
    }),
  ));

test("rounds go on only while something grows", async () => {
  expect(await run(9, () => 5)).toEqual({ leaks: false, played: 9 });
  expect(await run(9, (played) => Math.min(played, 18))).toEqual({ leaks: false, played: 21 });
  expect(await run(9, (played) => played)).toEqual({ leaks: true, played: 21 });
});

test("a leak in every third round is found, and growth below the least is not", async () => {
  expect((await run(9, (played) => Math.floor(played / 3))).leaks).toBe(true);
  expect((await run(9, (played) => played * 99, 100)).leaks).toBe(false);
});
