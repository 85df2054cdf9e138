import { expect, test } from "vitest";
import { devicesOf, withoutNoise, withPresses } from "./presses.ts";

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

test("a tap within one frame becomes a click", () => {
  const tap = ["down", "up"].map((action) => ({ frame: 5, input: { x: 1, y: 2, action } }));
  expect(withPresses(withoutNoise(tap, false), 60)).toEqual([
    { frame: 5, input: { x: 1, y: 2, frames: 1 } },
  ]);
});
