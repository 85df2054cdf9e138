import { expect, test } from "vitest";
import { devicesOf, withoutNoise } from "./presses.ts";

const held = (key, from) =>
  ["down", "down", "up"].map((action, at) => ({ frame: from + at, input: { key, action } }));

test("a held key's repeats are left out, unless that key is spared", () => {
  const acts = [...held("Enter", 1), ...held("KeyD", 10)];
  const framesKept = (spared) => withoutNoise(acts, true, spared).map(({ frame }) => frame);
  expect(framesKept(undefined)).toEqual([1, 3, 10, 12]);
  expect(devicesOf(acts).map(framesKept)).toEqual([
    [1, 2, 3, 10, 12],
    [1, 3, 10, 11, 12],
  ]);
});
