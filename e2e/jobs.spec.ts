import { COMMAND } from "./support/commands.ts";
import { canvasGame } from "./support/pages.ts";
import { stallOn } from "./support/stall.ts";
import { expect, test } from "./support/test.ts";

const GAME = canvasGame(`${COMMAND}
  state.marks = 0;
  command("mark", () => ({ marks: ++state.marks, note: null }));
  command("bake", (_, { progress, warn, signal }) => new Promise((resolve) => {
    progress({ title: "Baking", current: 1, total: 4 });
    warn("Hot.");
    state.finish = resolve;
    signal.onabort = () => { state.aborted = true; };
  }));
  command("fail", () => { throw new sameframe.CommandError("no_gold", "Too poor.", { need: 5 }); });
`);

const submit = async (game, commandLine, options) =>
  (await game.exec({ commandLine, job: true, ...options })).result.jobId;

test("a job runs detached, reports progress and keeps its outcome", async ({ open, page }) => {
  const game = await open(GAME);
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

  await page.evaluate("state.finish('done')");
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

  await page.reload();
  await game.ready();
  expect(await submit(game, "mark")).not.toBe(bake);
  await expect(game.job(bake)).rejects.toMatchObject({ errorCode: "unknown_job" });
  await expect(game.cancelJob("nope")).rejects.toMatchObject({ errorCode: "unknown_job" });
});

test("a canceled job never runs if queued, is aborted if running, and a wait says canceled", async ({
  open,
}) => {
  const game = await open(GAME);
  const [bake, mark] = [await submit(game, "bake"), await submit(game, "mark")];
  expect(await game.cancelJob(mark)).toMatchObject({
    state: "canceled",
    details: { started: false },
  });
  expect(await game.cancelJob(bake)).toMatchObject({
    state: "canceled",
    error: expect.stringContaining("may have taken effect"),
  });
  expect(await game.call("eval", { code: "[state.marks, state.aborted]" })).toEqual([0, true]);

  const wait = await submit(game, `wait_for '{"member":"state.marks","value":9}' 600`);
  await expect.poll(() => game.job(wait)).toMatchObject({ state: "running" });
  expect(await game.cancelJob(wait)).toMatchObject({ state: "canceled" });
  await game.call("mark");
  expect(await game.job(wait)).toMatchObject({
    state: "canceled",
    result: { state: "canceled", met: false, value: 0 },
  });

  const late = await submit(game, "bake", { timeout: 50 });
  await expect.poll(() => game.job(late)).toMatchObject({ state: "failed", errorCode: "timeout" });
});

test("jobs and the queue are refused at their limits, with the figure", async ({ open, page }) => {
  const game = await open(GAME);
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
  await page.evaluate("state.finish()");
  expect((await Promise.all(queued)).at(-1)).toMatchObject({ result: { marks: 9999 } });

  expect(await game.job(first)).toMatchObject({ state: "completed" });
  await submit(game, "mark");
  await game.call("mark");
  await expect(game.job(first)).rejects.toThrow("the last 100 finished");
  expect(await game.job(rest[0])).toMatchObject({ result: { marks: 1 } });
});

test("while a handler blocks the main thread, its job and progress still answer", async ({
  open,
  site,
}) => {
  const stall = stallOn(site);
  const game = await open(
    canvasGame(`${COMMAND}
      state.marks = 0;
      command("mark", () => ++state.marks);
      command("crunch", (_, { progress }) => {
        progress({ current: 1, total: 2 });
        ${stall.code}
      });`),
  );
  const crunch = await submit(game, "crunch");
  await expect.poll(() => game.status()).toMatchObject({ status: "stalled" });
  expect(await game.progress()).toMatchObject({ command: "crunch", progress: { pct: 50 } });
  expect(await game.job(crunch)).toMatchObject({ state: "running" });
  expect(await game.cancelJob(await submit(game, "mark"))).toMatchObject({ state: "canceled" });
  stall.release();
  expect(await game.call("mark")).toBe(1);
  expect(await game.job(crunch)).toMatchObject({ state: "completed" });
});
