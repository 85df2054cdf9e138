import { canvasGame, pixiGame } from "./support/pages.ts";
import { expect, idle, runFrames, test } from "./support/test.ts";

test("pause freezes every source of time, steps are equal, and resuming has no jump", async ({
  open,
  page,
}) => {
  const game = await open(
    pixiGame(
      `Object.assign(state, { deltas: [], tween: { x: 0 }, timeouts: 0, intervals: 0 });
      PIXI.Ticker.shared.add((ticker) => state.deltas.push(ticker.elapsedMS));
      gsap.to(state.tween, { x: 100_000, duration: 100, ease: "none" });
      (function again() { state.timeouts++; setTimeout(again, 10); })();
      setInterval(() => state.intervals++, 10);
      const fade = document.querySelector("p").getAnimations()[0];
      window.read = () => ({
        frames: state.deltas.length, x: state.tween.x, timeouts: state.timeouts, intervals: state.intervals,
        now: performance.now(), date: +new Date(), fade: fade.currentTime,
      });`,
      {
        html: `<script src="/gsap.js"></script>
          <style>@keyframes fade { to { opacity: 0 } } p { animation: fade 100s linear }</style><p>HUD</p>`,
      },
    ),
  );
  await runFrames(game, 5);
  const { frame } = await game.call("editor_pause");
  const paused = await page.evaluate("read()");
  await idle(game, 1);
  expect(await game.call("editor_pause")).toMatchObject({ frame, isPaused: true, isPlaying: true });
  expect(await page.evaluate("read()")).toEqual(paused);

  expect(await game.call("editor_step", { frames: 3 })).toEqual({ frame: frame + 3, stepped: 3 });
  const stepped = await page.evaluate("read()");
  expect(await page.evaluate(`state.deltas.slice(${paused.frames})`)).toEqual(
    Array(3).fill(expect.closeTo(1000 / 60, 6)),
  );
  expect(stepped.now - paused.now).toBeCloseTo(50, 6);
  expect(stepped.fade - paused.fade).toBeCloseTo(50, 1);
  expect(Math.abs(stepped.date - paused.date - 50)).toBeLessThanOrEqual(1);
  expect(stepped.x).toBeGreaterThan(paused.x);
  expect(stepped.timeouts - paused.timeouts).toBeGreaterThanOrEqual(5);
  expect(stepped.intervals - paused.intervals).toBeGreaterThanOrEqual(5);

  const resumedAt = performance.now();
  await game.call("editor_play");
  await runFrames(game, 3);
  const resumed = await page.evaluate("read()");
  const realMs = performance.now() - resumedAt;
  expect(await page.evaluate(`state.deltas[${stepped.frames}]`)).toBeLessThan(realMs);
  for (const key of ["now", "date", "fade", "x"])
    expect(resumed[key], key).toBeGreaterThan(stepped[key]);
  expect(resumed.intervals).toBeGreaterThan(stepped.intervals);

  // Game time is now a second behind the browser's, which animations must not show.
  const lags = await page.evaluate(`new Promise(requestAnimationFrame).then((stamp) => {
    const animation = Object.assign(document.body.animate(null, 1e6), { startTime: stamp });
    return [document.timeline.currentTime - stamp, animation.startTime - stamp, animation.currentTime];
  })`);
  expect(lags).toEqual(Array(3).fill(expect.closeTo(0, 0)));
});

test("play and stop go through the game's hooks, and a stopped game still renders", async ({
  open,
  page,
}) => {
  const game = await open(
    canvasGame(`state.log = [];
      sameframe.registerPlayHooks({
        async play() { if (state.broken) throw new Error("no level"); state.log.push("play"); },
        stop() { state.log.push("stop"); },
      });`),
  );
  expect(await game.call("editor_status")).toMatchObject({ playMode: "stopped", isPlaying: false });
  await runFrames(game, 2);
  await expect(game.call("editor_pause")).rejects.toMatchObject({ errorCode: "not_playing" });
  const modes = [];
  for (const name of ["play", "play", "step", "pause", "play", "pause", "stop", "stop"]) {
    await game.call(`editor_${name}`);
    modes.push((await game.status()).playMode);
  }
  expect(modes).toEqual([
    "playing",
    "playing",
    "paused",
    "paused",
    "playing",
    "paused",
    "stopped",
    "stopped",
  ]);
  expect(await page.evaluate("state.log")).toEqual(["play", "stop"]);
  await runFrames(game, 2);

  await page.evaluate("state.broken = true");
  await expect(game.call("editor_play")).rejects.toThrow("no level");
  expect(await game.call("editor_status")).toMatchObject({ playMode: "stopped" });
  await page.evaluate(`sameframe.notifyPlayMode("playing")`);
  expect(await game.call("editor_status")).toMatchObject({ playMode: "playing" });
});

test("a game without hooks starts playing and refuses to stop", async ({ open }) => {
  const game = await open(canvasGame());
  expect(await game.call("editor_status")).toMatchObject({ playMode: "playing" });
  await expect(game.call("editor_stop")).rejects.toThrow("registerPlayHooks");
});

test("when the browser stops giving frames, a timeout says so and stepping still works", async ({
  open,
  page,
}) => {
  await page.addInitScript(`{
    const request = requestAnimationFrame;
    window.requestAnimationFrame = (callback) => request((stamp) => window.isHidden || callback(stamp));
  }`);
  const game = await open(canvasGame("state.frames = 0; onFrame(() => state.frames++)"));
  const frames = await page.evaluate("isHidden = true, state.frames");
  const condition = { member: "state.frames", value: frames + 5 };
  const { note } = await game.call("wait_for", { condition, timeout_s: 0.1 });
  expect(note).toMatch(/No frames ran.*requestAnimationFrame/);
  await game.call("editor_step", { frames: 5 });
  expect(await page.evaluate("state.frames")).toBe(frames + 5);
});
