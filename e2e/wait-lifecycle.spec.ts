import { attach } from "sameframe/playwright";
import { canvasGame } from "./support/pages.ts";
import { expect, idle, runFrames, test } from "./support/test.ts";

const NEVER = { member: "Time.frameCount", value: -1 };
const ALWAYS = { member: "Time.timeScale", value: 1 };
const HOOKS =
  "sameframe.registerPlayHooks({ play() { state.on = true; }, stop() { state.on = false; } });";

test("a synchronous wait gives a small, complete result", async ({ open }) => {
  const game = await open(
    canvasGame(`state.huge = { text: "x".repeat(1e6), list: Array(1e5).fill(1) }`),
  );
  const { frame: now } = await game.call("editor_pause");
  const condition = { member: "Time.frameCount", op: "greaterThan", value: now + 60 };
  const [, result] = await Promise.all([
    game.call("editor_play"),
    game.call("wait_for", { condition }),
  ]);
  expect(result).toEqual({
    state: "met",
    met: true,
    timedOut: false,
    member: "Time.frameCount",
    op: "greaterThan",
    value: now + 61,
    initialValue: expect.any(Number),
    elapsedMs: expect.any(Number),
    framesObserved: now + 61 - result.initialValue,
    frame: now + 61,
  });
  const huge = await game.call("wait_for", {
    condition: { member: "state.huge", op: "notEquals", value: null },
  });
  expect(JSON.stringify(huge).length).toBeLessThan(2048);
});

test("a timeout is not an error, and carries the last value", async ({ open }) => {
  const game = await open(canvasGame("state.lives = 3"));
  const condition = { member: "state.lives", value: 0 };
  const result = await game.call("wait_for", { condition, timeout_s: 0.2 });
  expect(result).toMatchObject({ state: "timedOut", met: false, timedOut: true, value: 3 });
  expect(result.elapsedMs).toBeGreaterThanOrEqual(200);
  expect(result).not.toHaveProperty("error");
  await expect(game.waitFor(condition, { timeout_s: 0 })).rejects.toMatchObject({
    errorCode: "wait_timed_out",
    message: expect.stringContaining("the last value was 3"),
    result: { timedOut: true },
  });
  const { warnings } = await game.exec("wait_for", { condition: ALWAYS, timeout_s: 9999 });
  expect(warnings).toEqual([expect.stringContaining("timeout_s 9999 was clamped to 600")]);
});

test("an async wait leaves the queue, and its result is frozen when it ends", async ({ open }) => {
  const game = await open(canvasGame(`state.on = false; ${HOOKS}`));
  const armed = await game.call("wait_for", {
    condition: { member: "state.on", value: true },
    async: true,
  });
  expect(armed).toMatchObject({ state: "pending", met: false, waitId: expect.any(String) });
  const wait_id = armed.waitId;
  expect(await game.call("wait_status", { wait_id })).toMatchObject({
    state: "pending",
    value: false,
  });
  await game.call("editor_play");
  const result = await game.call("wait_status", { wait_id, block: true });
  expect(result).toMatchObject({ state: "met", waitId: wait_id, betweenFrames: true });
  await runFrames(game, 3);
  expect(await game.call("wait_status", { wait_id })).toEqual(result);
  expect(await game.call("wait_cancel", { wait_id })).toEqual(result);
});

test("a synchronous wait holds the queue, lets reads pass, and names what it held up", async ({
  open,
}) => {
  const game = await open(canvasGame(`state.on = false; ${HOOKS}`));
  const other = await game.arm(NEVER);
  const order = [];
  const noted = (name, promise) => promise.finally(() => order.push(name));
  const [wait] = await Promise.all([
    noted(
      "wait",
      game.exec("wait_for", { condition: { member: "state.on", value: true }, timeout_s: 0.5 }),
    ),
    noted("play", game.call("editor_play")),
    noted("status", game.call("editor_status")),
    noted("cancel", other.cancel()),
  ]);
  expect(order).toEqual(["status", "cancel", "wait", "play"]);
  expect(wait).toMatchObject({
    result: { timedOut: true, note: expect.stringContaining("editor_play") },
    warnings: [expect.stringContaining("pass async")],
  });
});

test("entering play mode leaves waits alone, and exiting interrupts them", async ({ open }) => {
  const game = await open(canvasGame(HOOKS));
  const wait = await game.arm(NEVER);
  await game.call("editor_play");
  expect(await wait.status()).toMatchObject({ state: "pending" });
  await game.call("editor_stop");
  expect(await wait.status()).toMatchObject({
    state: "interrupted",
    error: "Play mode was exited.",
  });
});

test("on_met.pause stops on the very frame, and does nothing outside play mode", async ({
  open,
}) => {
  const game = await open(canvasGame(HOOKS));
  const next = { member: "Time.frameCount", op: "changed" };
  await game.waitFor(next, { on_met: { pause: true } });
  expect(await game.call("editor_status")).toMatchObject({ playMode: "stopped" });
  await game.call("editor_play");
  const { frame } = await game.waitFor(next, { on_met: { pause: true } });
  await idle(game, 0.2);
  expect(await game.call("editor_status")).toMatchObject({ playMode: "paused", frame });

  await game.arm({ member: "Time.frameCount", value: frame + 4 }, { on_met: { pause: true } });
  expect(await game.call("editor_step", { frames: 100 })).toEqual({ frame: frame + 4, stepped: 4 });
});

test("a reload interrupts a synchronous wait, and the next command reaches the new page", async ({
  open,
  page,
}) => {
  const game = await open(
    canvasGame(
      `sameframe.registerCommand({ name: "hang", description: "Never ends.", mainThreadRequired: false, handler: () => new Promise(() => {}) })`,
    ),
  );
  const { pageId } = await game.status();
  const armed = await game.arm(NEVER);
  const calls = [
    game.exec("wait_for", { condition: NEVER }),
    game.exec("hang"),
    game.exec("editor_pause"),
  ];
  const blocked = armed.result().catch((error) => error.result);
  await expect.poll(() => game.status()).toMatchObject({ running: "wait_for" });
  await page.reload();
  expect(await Promise.all(calls)).toMatchObject([
    { success: true, result: { state: "interrupted", met: false } },
    { success: false, errorCode: "page_reloaded" },
    { success: false, errorCode: "page_reloaded" },
  ]);
  expect(await blocked).toMatchObject({ state: "interrupted", waitId: armed.waitId });
  expect(await game.call("get_value", { member: "Editor.isPaused" })).toMatchObject({
    value: false,
  });
  expect((await game.status()).pageId).not.toBe(pageId);
  expect((await game.arm(NEVER)).waitId).not.toBe(armed.waitId);
  expect(await game.call("wait_status", { wait_id: armed.waitId })).toMatchObject({
    state: "not_found",
  });
});

test("closing the page interrupts a wait, and later calls say that it is closed", async ({
  open,
  page,
}) => {
  const game = await open(canvasGame());
  const wait = game.call("wait_for", { condition: NEVER });
  await expect.poll(() => game.status()).toMatchObject({ running: "wait_for" });
  await page.close();
  expect(await wait).toMatchObject({ state: "interrupted" });
  expect(await game.exec("editor_status")).toMatchObject({ errorCode: "page_closed" });
  expect(await game.status()).toMatchObject({ status: "disconnected" });
});

test("a wait is accepted while the game settles", async ({ page, site }) => {
  const game = await attach(page);
  await page.goto(site.page(canvasGame(`sameframe.holdReady(new Promise(() => {}))`)));
  const wait = await game.arm({ member: "state.loaded", value: true }, { tolerate_missing: true });
  await page.evaluate("state.loaded = true");
  expect(await wait.result()).toMatchObject({ met: true });
  expect(await game.status()).toMatchObject({ status: "settling" });
});
