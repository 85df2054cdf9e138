import { COMMAND } from "./support/commands.ts";
import { canvasGame } from "./support/pages.ts";
import { stallOn } from "./support/stall.ts";
import { expect, test } from "./support/test.ts";

const GAME = canvasGame(`${COMMAND}
  state.marks = 0;
  command("mark", () => ({ marks: ++state.marks, note: null }));
  command("bake", (_, { signal }) => new Promise(() => {
    signal.onabort = () => { state.aborted = true; };
  }));
`);

const submit = async (game, commandLine, options) =>
  (await game.exec({ commandLine, job: true, ...options })).result.jobId;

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
