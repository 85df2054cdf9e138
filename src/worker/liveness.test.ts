import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Bus } from "./bus.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** A page that publishes `state` with each pulse, whose answer takes `answerMs`. */
function slowPage(answerMs) {
  const state = { frame: 0, pending: [], contextLost: false };
  const pulse = async () => {
    const published = { ...state };
    await new Promise((resolve) => answerMs < Infinity && setTimeout(resolve, answerMs));
    bus.report([{ type: "state", state: published }]);
    return 0;
  };
  const bus = new Bus({ pulse }, "1", { ...state });
  const statusWithin = async (ms) => {
    const reply = vi.fn();
    bus.handle({ op: "status" }, reply);
    await vi.advanceTimersByTimeAsync(ms);
    return reply.mock.lastCall?.[0].result;
  };
  return { bus, state, statusWithin };
}

test("the status is never older than the question, though the page is slow", async () => {
  const { state, statusWithin } = slowPage(400);
  await vi.advanceTimersByTimeAsync(150);
  state.contextLost = true;
  expect(await statusWithin(800)).toMatchObject({ status: "ready", contextLost: true });
});

test("a game that has just begun to hang is stalled, and is then said to be so at once", async () => {
  const { statusWithin } = slowPage(Infinity);
  expect(await statusWithin(1200)).toMatchObject({ status: "stalled" });
  expect(await statusWithin(0)).toMatchObject({ status: "stalled" });
});

test("the status answers while a handler blocks the page and reports progress", async () => {
  const { bus, statusWithin } = slowPage(Infinity);
  setInterval(() => bus.report([{ type: "progress", id: 1, progress: {} }]), 50);
  expect(await statusWithin(2000)).toMatchObject({ status: "ready" });
});

test("time in which the worker itself stood still is no stall", async () => {
  const { bus } = slowPage(400);
  await vi.advanceTimersByTimeAsync(150);
  vi.spyOn(performance, "now").mockReturnValue(performance.now() + 5000);
  await vi.advanceTimersByTimeAsync(100);
  expect(bus.readiness.status().status).toBe("ready");
});
