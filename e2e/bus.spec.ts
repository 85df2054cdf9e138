import { attach } from "sameframe/playwright";
import { COMMAND } from "./support/commands.ts";
import { canvasGame, pixiGame } from "./support/pages.ts";
import { expect, test } from "./support/test.ts";

test("any result is readable and bounded, and what is thrown keeps its fields", async ({
  open,
}) => {
  const game = await open(
    pixiGame(`${COMMAND}
      const cycle = { name: "loop" };
      cycle.self = cycle;
      command("odd", () => ({
        sprite: box("Hero", 0xffffff), cycle, nan: NaN, big: 5n, map: new Map([["a", 1]]),
        set: new Set([1]), point: app.stage.position, date: new Date(0), node: document.body,
        error: new RangeError("too far"), get broken() { throw new Error("no"); },
      }));
      command("huge", () => Array(3e6).fill("word"));
      command("throw_text", () => { throw "plain text"; });
      command("throw_error", async () => {
        throw Object.assign(new Error("outer", { cause: new TypeError("inner") }), { level: 3 });
      });
      command("throw_coded", () => { throw new sameframe.CommandError("no_gold", "Too poor.", { need: 5n }); });
    `),
  );
  expect(await game.call("odd")).toEqual({
    sprite: {
      instanceId: expect.any(Number),
      type: "Sprite",
      label: "Hero",
      texture: "WHITE",
      hierarchyPath: "/Hero",
      globalId: "stage.0",
    },
    cycle: { name: "loop", self: "[Circular]" },
    nan: "NaN",
    big: "5n",
    map: { a: 1 },
    set: [1],
    point: { x: 0, y: 0 },
    date: "1970-01-01T00:00:00.000Z",
    node: "[HTMLBodyElement]",
    error: { name: "RangeError", message: "too far" },
    broken: "[Threw: no]",
  });
  const huge = await game.call("huge");
  expect(huge.at(-1)).toBe(`… ${3e6 - huge.length + 1} more`);
  expect(await game.exec("throw_text")).toEqual({
    success: false,
    errorCode: "command_failed",
    error: "plain text",
    frame: expect.any(Number),
  });
  expect(await game.exec("throw_error")).toMatchObject({
    error: "outer",
    errorDetails: expect.stringMatching(/Error: outer\n.*Caused by: TypeError: inner/s),
    details: { level: 3, cause: { name: "TypeError", message: "inner" } },
  });
  await expect(game.call("throw_coded")).rejects.toMatchObject({
    errorCode: "no_gold",
    message: "Too poor.",
    details: { need: "5n" },
  });
});

test("before the game is ready a command is busy, while goto and call wait", async ({
  page,
  site,
}) => {
  const game = await attach(page);
  const url = site.page(
    canvasGame(`${COMMAND}
      state.runs = 0;
      const loaded = new Promise((resolve) => { state.finish = resolve; });
      sameframe.holdReady(loaded.then(() => command("count", () => ++state.runs)), "the level");
    `),
  );
  const going = game.goto(url);
  await expect
    .poll(() => game.status())
    .toMatchObject({ status: "settling", pending: ["the level"] });
  await expect(game.ready({ timeout: 50 })).rejects.toThrow(/not ready after 50 ms.*the level/);
  expect(await game.exec("count")).toEqual({
    success: false,
    errorCode: "busy",
    error: expect.stringContaining("the level"),
    status: "busy",
    busyReason: "settling",
    retryable: true,
  });
  expect(await game.exec("editor_status")).toMatchObject({ success: true });
  await expect(game.call("count", {}, { timeout: 50 })).rejects.toThrow(/never ran.*the level/);
  await expect(game.call("count", {}, { signal: AbortSignal.abort() })).rejects.toThrow(
    "was canceled",
  );
  const patient = [game.call("count"), game.call("count"), going];
  await expect.poll(() => game.status()).toMatchObject({ running: null, queued: 2 });
  await page.evaluate("state.finish()");
  expect(await Promise.all(patient)).toMatchObject([1, 2, { status: "ready", pending: [] }]);
  // On a slow machine the time is up before the page has come, and the message is Playwright's.
  await expect(game.goto(url, { timeout: 300 })).rejects.toThrow(/300 ?ms/);
});

test("a game that fails to start says so at once", async ({ open }) => {
  const html = canvasGame(
    `sameframe.holdReady(Promise.reject(new Error("404 art.png")), "the art")`,
  );
  await expect(open(html)).rejects.toThrow("The game failed to start. the art: 404 art.png");
});

test("a Pixi game that starts after the page has loaded is ready once it has drawn", async ({
  open,
}) => {
  const game = await open(`<script src="/pixi.js"></script><script>
    onload = () => setTimeout(async () => {
      const app = new PIXI.Application();
      await app.init({ width: 50, height: 50 });
      document.body.append(app.canvas);
    }, 200);
  </script>`);
  expect(await game.status()).toMatchObject({
    status: "ready",
    mode: "player",
    playMode: "playing",
    clock: "realtime",
    renderer: expect.stringMatching(/^pixi 8\.\d+\.\d+ webgl$/),
  });
  const { commands, total } = await game.commands({ query: "wait_for" });
  expect(total).toBe(commands.length);
  expect(commands.find(({ name }) => name === "wait_for")).toMatchObject({
    tags: ["wait"],
    package: "sameframe",
    mainThreadRequired: false,
    schema: { type: "object", required: ["condition"] },
  });
});

test("calls made before navigating say what to do", async ({ page }) => {
  const game = await attach(page);
  expect(await game.exec("editor_status")).toMatchObject({
    errorCode: "no_page",
    error: expect.stringContaining("game.goto"),
  });
  await expect(attach(page)).rejects.toThrow("attached already");
  await expect(attach(page, { clock: "fast" })).rejects.toThrow("Valid: realtime, paced, stepped");
});
