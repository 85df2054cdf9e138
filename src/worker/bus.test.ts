import { expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { busInProcess } from "../../e2e/support/bus-in-process.ts";

test("the envelope is lean by default, and verbose or without nulls on request", async () => {
  const { game, command } = busInProcess();
  command("nothing", () => {});
  command("holes", (_, { warn }) => {
    warn("Mind the gap.");
    return { a: null, b: [null, { c: null, d: 1 }] };
  });

  expect(await game.exec("nothing")).toStrictEqual({ success: true, result: null });
  expect(await game.exec({ command: "nothing", omitNulls: true })).toStrictEqual({
    success: true,
    result: null,
  });
  expect(await game.exec("holes")).toStrictEqual({
    success: true,
    result: { a: null, b: [null, { c: null, d: 1 }] },
    warnings: ["Mind the gap."],
  });
  expect((await game.exec({ command: "holes", omitNulls: true })).result).toStrictEqual({
    b: [null, { d: 1 }],
  });
  expect(await game.exec({ command: "nothing", verbose: true })).toStrictEqual({
    success: true,
    result: null,
    error: null,
    errorCode: null,
    errorDetails: null,
    command: "nothing",
    executedAt: expect.stringMatching(/^\d{4}-.*Z$/),
    executionTimeMs: expect.any(Number),
  });
  expect(await game.exec("nothng")).toStrictEqual({
    success: false,
    errorCode: "unknown_command",
    error: expect.stringMatching(/Did you mean "nothing"\? Commands: .*editor_play/),
  });
  const refused = await game.exec({ command: "nothing", timeout: "soon", verbose: true });
  expect(refused).toMatchObject({
    errorCode: "invalid_request",
    command: "nothing",
    executionTimeMs: null,
  });
  expect(refused).not.toHaveProperty("result");
});

test("names are taken in any case and with either dash", async () => {
  const { game } = busInProcess();
  expect(await game.exec("Editor-Step", { FRAMES: 2 })).toMatchObject({ result: { frames: 2 } });
  expect(await game.exec("editor_step", { frames: 1, Frames: 2 })).toMatchObject({
    error: expect.stringContaining("given twice"),
  });
});

test("exec never rejects, whatever it is given", async () => {
  const { game } = busInProcess();
  const cycle = {};
  cycle.self = cycle;
  const deep = Array.from({ length: 70 }).reduce((inner) => ({ inner }), {});
  const table = [
    [undefined, "invalid_request"],
    [{}, "invalid_request"],
    [{ command: 7 }, "invalid_request"],
    [{ command: "get_value", parameters: [] }, "invalid_request"],
    [{ command: "get_value", parameters: cycle }, "invalid_request"],
    [{ command: "get_value", parameters: deep }, "too_large"],
    [{ command: "get_value", parameters: { member: "é".repeat(600_000) } }, "too_large"],
    [{ command: "get_value", parameters: { member: 7 } }, "invalid_parameters"],
    [{ command: "__proto__" }, "unknown_command"],
  ];
  for (const [request, errorCode] of table)
    expect(await game.exec(request)).toMatchObject({ success: false, errorCode });
  expect(await game.exec("editor_status")).toMatchObject({ success: true });
});

test("commands run one at a time, in the order sent", async () => {
  const { game, command } = busInProcess();
  const log = [];
  const args = z.object({ n: z.number() });
  command("now", ({ n }) => log.push(n), { args });
  command(
    "later",
    async ({ n }) => {
      await new Promise(setImmediate);
      return log.push(n);
    },
    { args },
  );

  const numbers = Array.from({ length: 2000 }, (_, n) => n + 1);
  const results = await Promise.all(
    numbers.map((n) => game.call(n % 250 === 3 ? "later" : "now", { n })),
  );
  expect(results).toEqual(numbers);
  expect(log).toEqual(numbers);
});

test("a timeout aborts a running command, drops a queued one, and frees the queue", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const { game, command } = busInProcess();
  const state = {};
  command("read", () => state);
  command(
    "hang",
    (_, { signal }) =>
      new Promise(() => {
        signal.onabort = () => {
          state.aborted = true;
        };
      }),
  );
  command("mark", () => {
    state.marked = true;
  });

  const [running, queued, next] = await Promise.all([
    game.exec({ command: "hang", timeout: 1000 }),
    game.exec({ command: "mark", timeout: 500 }),
    game.exec("read"),
    vi.advanceTimersByTimeAsync(2000),
  ]);
  expect(running).toMatchObject({
    errorCode: "timeout",
    error: expect.stringContaining("may have taken effect"),
  });
  expect(queued).toMatchObject({
    errorCode: "timeout",
    error: expect.stringMatching(/never ran.*behind hang/),
  });
  expect(next).toMatchObject({ result: { aborted: true } });
  expect(state.marked).toBeUndefined();
});
