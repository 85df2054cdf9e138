import { attach } from "sameframe/playwright";
import { canvasGame, pixiGame } from "./support/pages.ts";
import { stallOn } from "./support/stall.ts";
import { expect, test } from "./support/test.ts";

const NEVER = { member: "Time.frameCount", value: -1 };

test("a ticker listener that throws fails the wait with its stack and frame", async ({
  open,
  page,
}) => {
  const game = await open(
    pixiGame(
      `app.ticker.add(function moveEnemies() { if (state.fuse-- === 1) throw new Error("no path"); });`,
    ),
  );
  const { frame } = await game.call("editor_pause");
  const wait = await game.arm(NEVER);
  const reported = page.waitForEvent("pageerror");
  await page.evaluate("state.fuse = 10");
  await game.call("editor_play");
  const { result } = await wait.result().catch((error) => error);
  expect(result).toMatchObject({ state: "failed", frame: frame + 10 });
  expect(result.error).toMatch(
    new RegExp(`threw on frame ${frame + 10}: Error: no path\\n.*moveEnemies`),
  );
  expect((await reported).message).toBe("no path");
  const later = await game.call("wait_for", { condition: NEVER, timeout_s: 0 });
  expect(later.note).toContain("no path");
});

test("an object that throws when it is read holds up no wait, command or pulse", async ({
  open,
  page,
}) => {
  const game = await open(
    pixiGame(
      `state.portal = document.querySelector("iframe").contentWindow;
      sameframe.expose({ portal: state.portal });
      window.sign = app.stage.addChild(new PIXI.Text({ label: "Sign", visible: false }));
      box("Post", 0, 0, 0, 5, sign);`,
      { html: `<iframe sandbox srcdoc=""></iframe>` },
    ),
  );
  const ending = (target) =>
    game.call("wait_for", { condition: { target, is: "visible" }, timeout_s: 0.01 });
  expect((await ending("/Sign/Post")).note).toContain("Its ancestor");
  expect(await ending({ field: "boss" })).toMatchObject({ state: "timedOut", value: "missing" });
  await game.waitFor({ member: "state.portal", op: "notEquals", value: null });

  // In a pause, only pulses can end a wait. Each of them reads the renderer's name.
  await game.call("editor_pause");
  await page.evaluate(() => {
    Object.defineProperty(sign, "text", {
      get() {
        throw new Error("unready");
      },
    });
  });
  await expect(ending("/Sign/Post")).rejects.toMatchObject({
    errorCode: "unsupported",
    message: expect.stringMatching(/^The Pixi adapter failed on this game.*: unready/),
  });
  await page.evaluate(
    () =>
      new Promise((resolve) => {
        Object.defineProperty(app.renderer, "name", {
          get() {
            resolve();
            throw new Error("unready");
          },
        });
      }),
  );
  const later = await game.call("wait_for", { condition: NEVER, timeout_s: 0.01 });
  expect(later).toMatchObject({ state: "timedOut" });
});

test("a stall is named, reads are answered through it, and a wait outlasts it", async ({
  open,
  site,
}) => {
  const stall = stallOn(site);
  const game = await open(
    canvasGame(`
      state.done = false;
      sameframe.registerCommand({ name: "stall", description: "Stalls.", handler: () => { state.stall = true; } });
      onFrame(() => {
        if (!state.stall || state.done) return;
        ${stall.code}
        state.done = true;
      });
    `),
  );
  const wait = await game.arm({ member: "state.done", value: true });
  await game.call("stall");
  await stall.begun;
  await expect.poll(() => game.status()).toMatchObject({ status: "stalled" });
  const { stalledSinceFrame } = await game.status();
  expect(await game.exec({ command: "editor_pause", timeout: 100 })).toMatchObject({
    errorCode: "timeout",
    error: expect.stringContaining(
      `never ran. The game is stalled since frame ${stalledSinceFrame}`,
    ),
  });
  expect(await wait.status()).toMatchObject({ state: "pending", value: false });
  expect(await game.call("editor_status")).toMatchObject({
    stalled: true,
    frame: stalledSinceFrame,
  });
  expect((await game.commands()).total).toBeGreaterThan(0);
  const patient = game.call("get_value", { member: "Editor.isPaused" });

  stall.release();
  expect(await wait.result()).toMatchObject({ met: true, frame: stalledSinceFrame });
  expect(await patient).toMatchObject({ value: false });
  expect(await game.status()).toMatchObject({ status: "ready" });
});

test("an endless loop is reported as a stall, with its very frame", async ({ open, page }) => {
  const game = await open(
    canvasGame("onFrame(() => { if (state.fuse-- === 1) for (console.log('last'); ; ); })"),
  );
  await page.evaluate("state.fuse = 40");
  await expect.poll(() => game.status()).toMatchObject({ status: "stalled" });
  const { entries } = await game.call("console");
  expect(await game.status()).toMatchObject({ stalledSinceFrame: entries[0].frame });
});

const KEEP_WORKER = `window.Worker = class extends Worker { constructor(...rest) { super(...rest); window.worker = this; } }`;

test("a terminated worker fails calls promptly, in Node and in the console", async ({
  open,
  page,
}) => {
  await page.addInitScript(KEEP_WORKER);
  const game = await open(canvasGame());
  const fromNode = game.exec("wait_for", { condition: NEVER });
  await expect.poll(() => game.status()).toMatchObject({ running: "wait_for" });
  const fromConsole = page.evaluate(
    `(() => { const call = sameframe.exec("editor_pause"); worker.terminate(); return call; })()`,
  );
  const lost = {
    success: false,
    errorCode: "worker_lost",
    error: expect.stringContaining("Reload the page"),
  };
  expect(await fromNode).toMatchObject(lost);
  expect(await game.exec("editor_status")).toMatchObject(lost);
  expect(await fromConsole).toMatchObject(lost);
  await page.reload();
  expect(await game.ready()).toMatchObject({ status: "ready" });
});

test("a policy that forbids the worker is named, with the fix", async ({ page, site }) => {
  const game = await attach(page);
  const html = canvasGame("onFrame(() => { state.running = true; })");
  await expect(
    game.goto(site.page(html, { "content-security-policy": "worker-src 'none'" })),
  ).rejects.toMatchObject({
    errorCode: "worker_blocked",
    message: expect.stringMatching(/worker-src blob:.*bypassCSP/),
  });
  expect(await page.evaluate(`sameframe.exec("editor_status")`)).toMatchObject({
    errorCode: "worker_blocked",
  });
  await page.waitForFunction("state.running");
  const mended = site.page(html, {
    "content-security-policy": "default-src 'unsafe-inline'; worker-src blob:",
  });
  await page.addInitScript(
    `window.violations = []; addEventListener("securitypolicyviolation", (event) => violations.push(event.blockedURI));`,
  );
  expect(await game.goto(mended)).toMatchObject({ status: "ready" });
  expect(await game.call("capture_game_view")).toMatchObject({ width: 64 });
  await game.call("capture_game_view", { source: "screen", via: "html2canvas" });
  expect(await page.evaluate("violations")).not.toContain("eval");
});
