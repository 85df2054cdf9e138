import { decode, RED } from "./support/image.ts";
import { canvasGame } from "./support/pages.ts";
import { expect, test } from "./support/test.ts";

const NEVER = { member: "Time.frameCount", value: -1 };
const NEXT = { member: "Time.frameCount", op: "changed" };
const ALWAYS = { member: "Time.timeScale", value: 1 };
const GAME = canvasGame(`context.fillStyle = "red"; context.fillRect(0, 0, 64, 48);`);

const untilAllEnd = (game, count) =>
  expect
    .poll(async () => (await game.call("list_waits")).waits.filter(({ met }) => met).length)
    .toBe(count);

test("a handle read after a reload or a close is interrupted, unless its wait had ended", async ({
  open,
  page,
}) => {
  const game = await open(GAME);
  const [awaited, polled, canceled] = await Promise.all([1, 2, 3].map(() => game.arm(NEVER)));
  const met = await game.arm(NEXT, { on_met: { capture: {} } });
  await untilAllEnd(game, 1);
  await page.reload();
  await game.ready();
  await expect(awaited.result()).rejects.toMatchObject({
    errorCode: "wait_interrupted",
    result: { state: "interrupted", error: expect.stringContaining("reloaded") },
  });
  expect(await polled.status()).toMatchObject({ state: "interrupted", waitId: polled.waitId });
  expect(await canceled.cancel()).toMatchObject({ state: "interrupted" });
  expect(decode((await met.result()).capture).at(1, 1)).toEqual(RED);

  const last = await game.arm(NEVER);
  await page.close();
  expect(await last.status()).toMatchObject({
    state: "interrupted",
    error: expect.stringContaining("closed"),
  });
});

test("a handle keeps its result however many waits follow, and moves no time", async ({ open }) => {
  const game = await open(GAME, { clock: "stepped" });
  const { frame } = await game.status();
  const early = await game.arm(NEXT, { on_met: { capture: {} } });
  expect(await game.call("editor_step", { frames: 3 })).toMatchObject({ frame: frame + 3 });
  await untilAllEnd(game, 1);
  for (let count = 0; count < 40; count++) await game.waitFor(ALWAYS);
  expect(await game.call("wait_status", { wait_id: early.waitId })).toMatchObject({
    state: "not_found",
  });
  expect(await early.result()).toMatchObject({ frame: frame + 1, capture: { frame: frame + 1 } });
});

test("a result is under 2 KB of JSON whatever its texts are made of", async ({ open }) => {
  const game = await open(canvasGame());
  for (const letter of ["x", "語", "\u0001", '"']) {
    await game.page.evaluate((text) => {
      state.text = text.repeat(5000);
      state.record = Object.fromEntries([1, 2, 3].map((key) => [key + state.text, state.text]));
      reportError(new Error(state.text));
    }, letter);
    const text = { member: "state.text", op: "contains", value: `${letter.repeat(200)}!` };
    const missing = { member: `state.${"語".repeat(300)}`, value: 1 };
    const record = { member: "state.record", value: null };
    for (const condition of [text, record, { all: [text, missing, record] }]) {
      const options = { condition, tolerate_missing: true, timeout_frames: 2 };
      const [result] = await Promise.all([
        game.call("wait_for", options),
        game.call("editor_play"),
      ]);
      expect(result).toMatchObject({ timedOut: true, note: expect.any(String) });
      expect(Buffer.byteLength(JSON.stringify(result))).toBeLessThan(2048);
    }
  }
});
