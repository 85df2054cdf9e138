import { attach } from "sameframe/playwright";
import { COMMAND } from "./support/commands.ts";
import { canvasGame, pixiGame } from "./support/pages.ts";
import { expect, test } from "./support/test.ts";

test("the envelope is lean by default, and verbose or without nulls on request", async ({
  open,
}) => {
  const game = await open(
    canvasGame(`${COMMAND}
      command("nothing", () => {});
      command("holes", (_, { warn }) => { warn("Mind the gap."); return { a: null, b: [null, { c: null, d: 1 }] }; });
    `),
  );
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

test("names are taken in any case and with either dash", async ({ open }) => {
  const game = await open(canvasGame());
  expect(await game.exec("Editor-Step", { FRAMES: 2 })).toMatchObject({ result: { stepped: 2 } });
  expect(await game.exec("editor_step", { frames: 1, Frames: 2 })).toMatchObject({
    error: expect.stringContaining("given twice"),
  });
});

test("exec never rejects, whatever it is given", async ({ open }) => {
  const game = await open(canvasGame());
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

test("commands run one at a time, in the order sent", async ({ open, page }) => {
  const game = await open(
    canvasGame(`${COMMAND}
      state.log = [];
      const args = sameframe.z.object({ n: sameframe.z.number() });
      command("now", ({ n }) => state.log.push(n), { args });
      command("later", async ({ n }) => { await new Promise(requestAnimationFrame); return state.log.push(n); }, { args });
    `),
  );
  const numbers = Array.from({ length: 2000 }, (_, n) => n + 1);
  const results = await Promise.all(
    numbers.map((n) => game.call(n % 250 === 3 ? "later" : "now", { n })),
  );
  expect(results).toEqual(numbers);
  expect(await page.evaluate("state.log")).toEqual(numbers);
});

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

test("a timeout aborts a running command, drops a queued one, and frees the queue", async ({
  open,
  page,
}) => {
  const game = await open(
    canvasGame(`${COMMAND}
      command("hang", (_, { signal }) => new Promise(() => { signal.onabort = () => { state.aborted = true; }; }));
      command("mark", () => { state.marked = true; });
    `),
  );
  const [running, queued, next] = await Promise.all([
    game.exec({ command: "hang", timeout: 1000 }),
    game.exec({ command: "mark", timeout: 500 }),
    game.exec("get_value", { member: "state.aborted" }),
  ]);
  expect(running).toMatchObject({
    errorCode: "timeout",
    error: expect.stringContaining("may have taken effect"),
  });
  expect(queued).toMatchObject({
    errorCode: "timeout",
    error: expect.stringMatching(/never ran.*behind hang/),
  });
  expect(next).toMatchObject({ result: { value: true } });
  expect(await page.evaluate("state.marked")).toBeUndefined();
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
  await expect(game.goto(url, { timeout: 1500 })).rejects.toThrow(
    /not ready after 1500 ms.*the level/,
  );
  await expect
    .poll(() => game.status())
    .toMatchObject({ status: "settling", pending: ["the level"] });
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
  const patient = [game.call("count"), game.call("count"), game.ready()];
  await expect.poll(() => game.status()).toMatchObject({ running: null, queued: 2 });
  await page.evaluate("state.finish()");
  expect(await Promise.all(patient)).toMatchObject([1, 2, { status: "ready", pending: [] }]);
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
  await expect(attach(page, { clock: "fast" })).rejects.toThrow("Valid: realtime, stepped");
});
