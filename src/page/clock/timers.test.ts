import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { GameTime } from "./game-time.ts";
import { Timers } from "./timers.ts";

const machine = vi.hoisted(() => ({ sleptMs: 0 }));
vi.mock("../platform/natives.ts", () => ({
  realNow: () => performance.now(),
  realDate: () => Date.now() + machine.sleptMs,
}));
vi.useFakeTimers();
afterEach(() => vi.clearAllTimers());

function steppedTimers() {
  const time = new GameTime(false);
  const timers = new Timers(time);
  function step(ms: number) {
    const end = time.now() + ms;
    while (timers.isDueBy(end)) timers.fireNext(end);
    timers.leave();
    time.advanceTo(end);
  }
  return { time, timers, step };
}

const action = fc.oneof(
  fc.record({ set: fc.nat(40), repeats: fc.boolean(), copies: fc.constantFrom(1, 1, 70) }),
  fc.record({ clear: fc.nat(), count: fc.constantFrom(1, 1, 100) }),
  fc.record({ step: fc.nat(30) }),
);

test("timers fire at their own times, earliest first and then in the order set", () => {
  fc.assert(
    fc.property(fc.array(action, { maxLength: 25 }), (actions) => {
      const { time, timers, step } = steppedTimers();
      const [fired, expected, ids] = [[], [], []];
      let list = [];
      for (const act of actions) {
        for (let copy = 0; copy < (act.copies ?? 0); copy++) {
          // An interval this long is never slowed for being nested.
          const delay = act.set + (act.repeats ? 4 : 0);
          const id = timers.set(() => fired.push([id, time.now()]), delay, act);
          ids.push(id);
          list.push({ id, due: time.now() + delay, period: act.repeats && delay });
        }
        if ("clear" in act) {
          const cleared = ids.slice(act.clear % (ids.length + 1)).slice(0, act.count);
          for (const id of cleared) timers.clear(id);
          list = list.filter(({ id }) => !cleared.includes(id));
        }
        if (!("step" in act)) continue;
        while (list.sort((a, b) => a.due - b.due)[0]?.due <= time.now() + act.step) {
          const { id, due, period } = list.shift();
          expected.push([id, due]);
          if (period) list.push({ id, due: due + period, period });
        }
        step(act.step);
      }
      expect(fired).toEqual(expected);
      expect(timers.any).toBe(list.length > 0);
    }),
    { seed: 1, numRuns: 100 },
  );
});

test("a timer that re-arms at 0 ms is slowed to 4 ms after six turns, and is named", () => {
  const { time, timers, step } = steppedTimers();
  const times = [];
  function spin() {
    times.push(time.now());
    timers.set(spin, 0);
  }
  timers.set(spin, 0);
  step(10);
  expect(times).toEqual([0, 0, 0, 0, 0, 0, 4, 8]);
  expect(timers.runaway).toBeUndefined();
  step(400);
  expect(timers.runaway).toBe("spin");
});

test("an interval can clear itself, and goes on after it throws", () => {
  const { timers, step } = steppedTimers();
  const reportError = vi.fn();
  vi.stubGlobal("reportError", reportError);
  let calls = 0;
  const fail = () => {
    if (++calls === 3) timers.clear(id);
    throw calls;
  };
  const id = timers.set(fail, 10, { repeats: true });
  step(100);
  expect(reportError.mock.calls).toEqual([[1], [2], [3]]);
});

test("only the API that set a timer clears it", () => {
  const { timers } = steppedTimers();
  const id = timers.set(() => {}, 10, { api: "requestIdleCallback" });
  timers.clear(id, "setTimeout");
  expect(timers.any).toBe(true);
  timers.clear(id, "requestIdleCallback");
  expect(timers.any).toBe(false);
});

test("while time flows, timers follow its scale and wait out a pause", () => {
  const { time, timers } = steppedTimers();
  const fired = [];
  const flow = (scale) => {
    time.scale = scale;
    time.flow();
    timers.setFlowing(true);
  };
  for (const delay of [300, 100]) timers.set(() => fired.push(time.now()), delay);
  flow(1);
  vi.advanceTimersByTime(100);
  time.freeze();
  timers.setFlowing(false);
  vi.advanceTimersByTime(10_000);
  flow(2);
  vi.advanceTimersByTime(99);
  expect(fired).toEqual([100]);
  vi.advanceTimersByTime(1);
  expect(fired).toEqual([100, 300]);
});

test("a flowing date jumps with the machine's after a sleep, and a still one does not", () => {
  const [flowing, still] = [new GameTime(true), new GameTime(false)];
  const [date, now] = [flowing.date(), flowing.now()];
  machine.sleptMs += 3600_000;
  vi.advanceTimersByTime(20);
  expect([flowing.date() - date, flowing.now() - now]).toEqual([3600_020, 20]);
  expect(new Date(still.date()).toISOString()).toBe("2025-01-01T12:00:00.000Z");
});
