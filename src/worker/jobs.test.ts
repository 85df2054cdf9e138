import { expect, test } from "vitest";
import { busInProcess } from "../../e2e/support/bus-in-process.ts";
import { CommandError } from "../protocol/command-error.ts";

function bakery(pageId) {
  const { game, command } = busInProcess({ pageId });
  const state = { marks: 0 };
  command("mark", () => ({ marks: ++state.marks, note: null }));
  command(
    "bake",
    (_, { progress, warn }) =>
      new Promise((resolve) => {
        progress({ title: "Baking", current: 1, total: 4 });
        warn("Hot.");
        state.finish = resolve;
      }),
  );
  command("fail", () => {
    throw new CommandError("no_gold", "Too poor.", { need: 5 });
  });
  return { game, state };
}

const submit = async (game, commandLine, options) =>
  (await game.exec({ commandLine, job: true, ...options })).result.jobId;

test("a job runs detached, reports progress and keeps its outcome", async () => {
  const { game, state } = bakery("1");
  expect(await game.progress()).toEqual({ active: false, command: null, progress: null });
  const bake = await submit(game, "bake");
  const { result: ticket } = await game.exec("mark", {}, { job: true });
  expect(ticket).toEqual({ jobId: expect.any(String), state: "queued" });
  const [fail, bad] = [await submit(game, "fail"), await submit(game, "editor_step 0")];
  const progress = { title: "Baking", info: null, current: 1, total: 4, pct: 25 };
  await expect.poll(() => game.progress()).toEqual({ active: true, command: "bake", progress });
  expect(await game.job(bake)).toMatchObject({
    command: "bake",
    state: "running",
    result: null,
    error: null,
    progress,
  });

  expect((await game.progress({ omit_nulls: "true" })).progress).not.toHaveProperty("info");
  expect(await game.job(bake, { omit_nulls: true })).not.toHaveProperty("error");
  expect(await game.job(bake, { omit_nulls: "1" })).toMatchObject({
    error: null,
    warnings: [expect.stringMatching(/"true" or "false", not "1"/)],
  });

  state.finish("done");
  await game.call("mark");
  expect(await game.job(bake)).toMatchObject({
    state: "completed",
    result: "done",
    warnings: ["Hot."],
  });
  expect(await game.cancelJob(ticket.jobId)).toMatchObject({
    state: "completed",
    result: { marks: 1, note: null },
  });
  expect(await game.job(fail)).toMatchObject({
    state: "failed",
    errorCode: "no_gold",
    error: "Too poor.",
    details: { need: 5 },
  });
  expect(await game.job(bad)).toMatchObject({ state: "failed", argProblems: [{ path: "frames" }] });
  expect(await game.progress()).toMatchObject({ active: false });

  const reloaded = bakery("2").game;
  expect(await submit(reloaded, "mark")).not.toBe(bake);
  await expect(reloaded.job(bake)).rejects.toMatchObject({ errorCode: "unknown_job" });
  await expect(game.cancelJob("nope")).rejects.toMatchObject({ errorCode: "unknown_job" });
});

test("jobs and the queue are refused at their limits, with the figure", async () => {
  const { game, state } = bakery("1");
  const first = await submit(game, "bake");
  const rest = await Promise.all(Array.from({ length: 99 }, () => submit(game, "mark")));
  expect(await game.exec({ command: "mark", job: true })).toMatchObject({
    errorCode: "too_many_jobs",
    error: expect.stringContaining("100 jobs"),
  });

  const queued = Array.from({ length: 9900 }, () => game.exec("mark", {}));
  expect(await game.exec("mark")).toMatchObject({
    errorCode: "queue_full",
    error: expect.stringContaining("10000"),
    retryable: true,
  });
  state.finish();
  expect((await Promise.all(queued)).at(-1)).toMatchObject({ result: { marks: 9999 } });

  expect(await game.job(first)).toMatchObject({ state: "completed" });
  await submit(game, "mark");
  await game.call("mark");
  await expect(game.job(first)).rejects.toThrow("the last 100 finished");
  expect(await game.job(rest[0])).toMatchObject({ result: { marks: 1 } });
});
