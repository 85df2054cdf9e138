import fc from "fast-check";
import { expect, test } from "vitest";
import { Cadence } from "./cadence.ts";

const FRAME_MS = 1000 / 60;

/** The frames due at each refresh of a display, whose stamps the browser rounds to `grain`. */
function play(hertz: number, seconds: number, grain = 0.1, cadence = new Cadence(), from = 0) {
  return Array.from({ length: Math.round(hertz * seconds) }, (_, index) =>
    cadence.framesDue(Math.round((from + (index * 1000) / hertz) / grain) * grain, FRAME_MS),
  );
}

test("a game runs at 60 frames a second on any display", () => {
  const display = [fc.integer({ min: 20, max: 500 }), fc.constantFrom(0.005, 0.1, 1)] as const;
  const keepsTime = fc.property(...display, (hertz, grain) => {
    const frames = play(hertz, 10, grain).reduce((sum, due) => sum + due);
    expect(Math.abs(frames - 600)).toBeLessThanOrEqual(3);
  });
  fc.assert(keepsTime, { seed: 1 });
});

test.each([0.1, 1])("a 60 Hz display shows each frame once, with stamps of %s ms", (grain) => {
  expect(new Set(play(60, 60, grain))).toEqual(new Set([1]));
  // A display that is a thousandth slow owes 3.6 frames in a minute, and no more are out of step.
  expect(play(59.94, 60, grain).filter((due) => due !== 1).length).toBeLessThanOrEqual(4);
});

test.each([
  [120, ["10"]],
  [144, ["10", "100"]],
  [240, ["1000"]],
])("at %i Hz frames are as evenly spaced as can be", (hertz, gaps) => {
  const spaced = play(hertz, 20)
    .join("")
    .split(/(?=[1-9])/);
  expect([...new Set(spaced.slice(1, -1))].sort()).toEqual(gaps);
});

test.each([100, 60_000])("no burst follows a gap of %i ms", (gap) => {
  const cadence = new Cadence();
  play(60, 1, 0.1, cadence);
  expect(new Set(play(60, 1, 0.1, cadence, 1000 + gap))).toEqual(new Set([1]));
});
