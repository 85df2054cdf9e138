import fc from "fast-check";
import { expect, test } from "vitest";
import { Automation } from "./automation.ts";
import { Playhead } from "./playhead.ts";

const scheduled = (initial, ...changes) => {
  const automation = new Automation(initial);
  for (const change of changes) automation.add(change, 1);
  return automation;
};
const expectValues = (automation, values) => {
  for (const [time, value] of values) expect(automation.valueAt(time)).toBeCloseTo(value, 9);
};

test("each kind of change follows its formula, and a first ramp starts when it is asked for", () => {
  expectValues(scheduled(1, { kind: "linear", time: 3, value: 0 }), [
    [1, 1],
    [2, 0.5],
    [9, 0],
  ]);
  expectValues(scheduled(1, { kind: "exponential", time: 3, value: 4 }), [
    [2, 2],
    [3, 4],
  ]);
  expectValues(scheduled(0, { kind: "exponential", time: 3, value: 4 }), [
    [2, 0],
    [3, 4],
  ]);
  expectValues(scheduled(1, { kind: "target", time: 2, value: 0, timeConstant: 2 }), [
    [1.5, 1],
    [4, 1 / Math.E],
  ]);
  expectValues(
    scheduled(
      0,
      { kind: "curve", time: 0, values: [0, 4, 2], duration: 2 },
      { kind: "linear", time: 5, value: 0 },
    ),
    [
      [1.5, 2],
      [2.5, 3],
      [4, 1],
    ],
  );
});

test("canceling a ramp drops it, and holding it keeps its value", () => {
  const [dropped, held] = [0, 1].map(() => scheduled(1, { kind: "linear", time: 5, value: 0 }));
  dropped.cancel(2, 2);
  held.cancelAndHold(3, 2);
  expectValues(dropped, [
    [2, 1],
    [9, 1],
  ]);
  expectValues(held, [
    [2, 0.75],
    [3, 0.5],
    [9, 0.5],
  ]);
  expect([held.isSteadyFrom(2), held.isSteadyFrom(4)]).toEqual([false, true]);
});

test("forgetting the past changes no later value", () => {
  const time = fc.integer({ min: 1, max: 20 });
  const kind = fc.constantFrom("set", "linear", "exponential", "target");
  const change = fc.record({ kind, time, value: time, timeConstant: time });
  fc.assert(
    fc.property(fc.array(change), time, time, (changes, now, later) => {
      const automation = scheduled(1, ...changes);
      const expected = automation.valueAt(now + later / 3);
      automation.isSteadyFrom(now);
      expect(automation.valueAt(now + later / 3)).toBe(expected);
    }),
    { seed: 1 },
  );
});

test("a buffer's end moves with its rate and its loop", () => {
  const once = { length: 4, rate: 1, loop: false, loopStart: 1, loopEnd: 3 };
  const playhead = new Playhead(10, 1);
  expect(playhead.update(0, once)).toBe(13);
  expect(playhead.update(11, { ...once, rate: 0 })).toBe(Infinity);
  expect(playhead.update(20, { ...once, loop: true })).toBe(Infinity);
  expect(playhead.update(23.5, { ...once, rate: 2 })).toBe(24.75);
  expect(new Playhead(0, 0, 9).update(0, { ...once, loop: true })).toBe(9);
  expect(new Playhead(2, 5).update(0, once)).toBe(2);
});
