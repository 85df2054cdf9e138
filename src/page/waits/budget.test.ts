import { expect, test } from "vitest";
import { waitFor } from "../../protocol/commands/wait.ts";
import { Budget } from "./budget.ts";

/** Samples every `stepMs` until the budget is spent. `frames` says whether each step is a frame. */
function spend(parameters, { stepMs = 1000 / 60, frames = () => true, standstill } = {}) {
  let [steps, sampledAt] = [0, []];
  const clock = { frames: { count: 7 }, budgetNow: () => 500 + steps * stepMs, standstill };
  const budget = new Budget(clock, parameters);
  for (; !budget.isSpent(); steps++) {
    if (budget.isSampleDue()) {
      budget.noteSample();
      sampledAt.push(Math.round(budget.elapsedMs));
    }
    if (frames(steps)) clock.frames.count++;
  }
  const { warnings } = budget;
  return { steps, sampledAt, warnings, note: budget.explain(), progress: budget.progress() };
}

test("seconds run out on the exact frame, 30 by default", () => {
  expect(spend({ timeout_s: 0 })).toMatchObject({ steps: 0, note: "No frames ran." });
  expect(spend({ timeout_s: 1 })).toMatchObject({ steps: 60, note: "60 frames ran." });
  expect(spend({})).toMatchObject({ steps: 1800, progress: { current: 30, total: 30 } });
});

test.each([1000 / 60, 1000, 700_000])(
  "a limit in frames alone runs them all, at %d ms each",
  (stepMs) => {
    expect(spend({ timeout_frames: 216_000 }, { stepMs })).toMatchObject({
      steps: 216_000,
      note: "216000 frames ran.",
      progress: { info: "frames", total: 216_000 },
    });
  },
);

test("a request lasts as long as the frames that its wait may run", () => {
  const blocksMs = (parameters) => waitFor.schedule(parameters, "realtime").blocksMs;
  expect(blocksMs({ timeout_frames: 216_000 })).toBeGreaterThan(3_600_000);
  expect(blocksMs({ timeout_frames: 2 ** 50 })).toBeLessThan(2 ** 31 - 60_000);
  expect(blocksMs({ timeout_frames: 216_000, timeout_s: 2 })).toBe(2000);
});

test("a timeout names the limit that ended it sooner than was asked", () => {
  expect(spend({ timeout_frames: 100, timeout_s: 1 }).note).toBe(
    "60 frames ran. timeout_s 1 ended the wait before timeout_frames 100.",
  );
  expect(spend({ timeout_frames: 30, timeout_s: 1 }).note).toBe("30 frames ran.");
  expect(spend({ timeout_s: 3600 }).note).toMatch(/^36000 frames ran. timeout_s is at most 600/);
  const paused = { stepMs: 1000, frames: (step) => step < 50, standstill: "the game is paused" };
  expect(spend({ timeout_frames: 100 }, paused)).toMatchObject({
    steps: 650,
    note: "50 frames ran, and now the game is paused. 600 s without a frame ended the wait before timeout_frames 100.",
  });
});

test("out-of-range times are clamped with a warning", () => {
  expect(spend({ timeout_s: 9999, poll_interval_ms: 1 }).warnings).toEqual([
    expect.stringContaining("timeout_s 9999 was clamped to 600"),
    expect.stringContaining("poll_interval_ms 1 was clamped to 16"),
  ]);
  expect(spend({ timeout_s: -1, poll_interval_ms: 1e6 }).warnings).toEqual([
    expect.stringContaining("clamped to 0"),
    expect.stringContaining("clamped to 5000"),
  ]);
  expect(spend({ timeout_s: 600 }).warnings).toEqual([]);
});

test("poll_interval_ms thins the samples", () => {
  const { sampledAt } = spend({ timeout_s: 0.45, poll_interval_ms: 100 });
  expect(sampledAt).toEqual([0, 100, 200, 300, 400]);
});
