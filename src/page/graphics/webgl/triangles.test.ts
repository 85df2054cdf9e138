import { expect, test } from "vitest";
import { coversViewport } from "./triangles.ts";

const at = (x, y, z = 0, w = 1) => [x, y, z, w];
const [a, b, c, d] = [at(-1, -1), at(1, -1), at(1, 1), at(-1, 1)];
const quad = (corner) => [
  [a, b, corner],
  [a, corner, d],
];
const covers = (triangles, culls = false) =>
  coversViewport(triangles, { width: 1000, height: 500 }, culls);

test("a quad or one large triangle covers the viewport, in spite of rounding", () => {
  expect(covers(quad(c), true)).toBe(true);
  expect(covers(quad(at(0.9999999, 0.9999999)))).toBe(true);
  expect(covers([[a, at(3, -1), at(-1, 3)], []])).toBe(true);
});

test("a gap, a culled half or a clipped corner leaves pixels uncovered", () => {
  const halfClockwise = [
    [a, b, c],
    [a, d, c],
  ];
  const sameHalfTwice = [
    [a, b, c],
    [b, c, a],
  ];
  expect([covers(halfClockwise), covers(halfClockwise, true)]).toEqual([true, false]);
  expect(covers(sameHalfTwice)).toBe(false);
  for (const corner of [at(0.999, 1), at(1, 1, 2), at(1, 1, 0, 2), at(Number.NaN, 1), undefined])
    expect(covers(quad(corner))).toBe(false);
  expect(covers([])).toBe(false);
});
