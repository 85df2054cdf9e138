import { expect, test } from "./support/differential.ts";
import { canvasGame, pixiGame } from "./support/pages.ts";
import { stallOn } from "./support/stall.ts";
import { runFrames } from "./support/test.ts";

const messages = ({ entries }) => entries.map(({ message }) => message);

test("console holds logs, uncaught errors and rejections, each with its frame", async ({
  open,
  page,
}) => {
  const printed = [];
  page.on("console", (message) => printed.push(message.text()));
  const game = await open(canvasGame(`console.info("loading <b>now</b>")`));
  const { frame } = await game.call("editor_pause");
  await page.evaluate(`requestAnimationFrame(() => {
    const loop = { get noisy() { console.log("inner"); return 1; } };
    loop.self = loop;
    const { proxy, revoke } = Proxy.revocable({}, {});
    revoke();
    console.debug("%c%s has %d lives", "color: red", "Ada", 3.5, loop, undefined);
    console.log(proxy);
    console.warn("x".repeat(1e6));
    console.assert(true, "unseen");
    console.assert(false, "seen");
    requestAnimationFrame(function update() { throw new RangeError("too far"); });
  })`);
  await game.call("editor_step", { frames: 2 });
  await page.evaluate(`void Promise.reject("no level")`);
  await expect.poll(async () => (await game.call("console")).entries).toHaveLength(7);

  const { entries, cursor } = await game.call("console");
  expect(entries).toMatchObject([
    { seq: cursor - 6, frame: 0, level: "info", source: "console", message: "loading <b>now</b>" },
    {
      frame: frame + 1,
      level: "debug",
      message: `Ada has 3 lives {"noisy":"[Getter]","self":"[Circular]"} undefined`,
    },
    { message: "{}" },
    { level: "warn", message: `${"x".repeat(1999)}…` },
    { level: "error", message: "Assertion failed: seen" },
    {
      frame: frame + 2,
      source: "uncaught",
      message: "RangeError: too far",
      stack: expect.stringContaining("update"),
    },
    { seq: cursor, level: "error", source: "rejection", message: "no level" },
  ]);
  expect(printed).toContain("loading <b>now</b>");
  expect((await game.exec("console 2 WARN")).result).toMatchObject({
    entries: [{ seq: cursor - 1 }, { seq: cursor }],
    omitted: 2,
  });
  expect(await game.call("console", { since: cursor })).toMatchObject({ entries: [], cursor });
  expect(await game.call("clear_console")).toEqual({ cleared: 7, cursor });

  await page.reload();
  await game.call("eval", { code: "for (let n = 1; n <= 9; n++) console.log(n)" });
  expect((await game.call("console", { since: cursor })).entries).toHaveLength(10);
});

test("logging runs none of the game's code that a bare page would not run", async ({
  differential,
}) => {
  const seen = await differential({
    harnesses: [{ clock: "stepped" }],
    probes: {
      ran: `() => {
        const ran = [];
        const spy = (name, value) => () => (ran.push(name), value);
        const traps = new Proxy({}, { get: (_, trap) => (...rest) => (ran.push(trap), Reflect[trap](...rest)) });
        const getter = (object, key) => Object.defineProperty(object, key, { get: spy(String(key), "x"), enumerable: true });
        class Bag extends Map { [Symbol.iterator] = spy("iterator"); get size() { return ran.push("size"); } }
        const values = {
          getter: getter({}, "id"),
          item: getter([1], 0),
          toJSON: { toJSON: spy("toJSON") },
          toString: { toString: spy("toString", "text") },
          tag: getter({}, Symbol.toStringTag),
          name: getter(() => {}, "name"),
          error: getter(new Error("x"), "cause"),
          errorName: new (class extends Error { get name() { return ran.push("name"), "Mine"; } })(),
          instance: new (class { #id = 1; get id() { return ran.push("id", this.#id); } })(),
          subclass: new Bag([[1, 2]]),
          proxy: new Proxy({ a: 1 }, traps),
          revocable: Proxy.revocable([1], traps).proxy,
          heir: Object.create(new Proxy({}, traps)),
        };
        const logged = Object.entries(values).map(([name, value]) => {
          console.log(value, { nested: [value] });
          console.warn("%o", value);
          return [name, ran.splice(0)];
        });
        console.log("%s", values.toString);
        return { ...Object.fromEntries(logged), template: ran };
      }`,
    },
  });
  expect(seen.ran).toMatchObject({ getter: [], toJSON: [], proxy: [], template: ["toString"] });
});

test("console passes a held queue, and during a stall has the lines logged just before it", async ({
  open,
  site,
}) => {
  const stall = stallOn(site);
  const game = await open(
    canvasGame(`console.log("start");
      state.hang = () => {
        for (let n = 0; n < 15000; n++) console.debug("noise", n);
        console.log("last words");
        ${stall.code}
      };`),
  );
  const { result } = await game.exec(
    `wait_for '{"member":"Time.frameCount","value":-1}'`,
    undefined,
    { job: true },
  );
  expect(messages(await game.call("console"))).toEqual(["start"]);
  await game.cancelJob(result.jobId);

  const hung = game.call("eval", { code: "state.hang()" });
  await expect
    .poll(() => game.exec("console 2"))
    .toMatchObject({
      result: { entries: [{ message: "noise 14999" }, { message: "last words" }] },
      warnings: [expect.stringContaining("stalled")],
    });
  expect(await game.exec("console --level loud")).toMatchObject({
    argProblems: [{ path: "level" }],
  });
  stall.release();
  await hung;
});

test("eval takes an expression or a body, sees the roots, and may await", async ({ open }) => {
  const game = await open(
    pixiGame(`box("Hero", 0xffffff); box("Foe", 0xffffff);
      sameframe.expose({ secret: { gold: 5 } });
      sameframe.registerType("MyGame.Boss", class { static count = 2; });`),
  );
  const table = [
    ["await (Promise.resolve(MyGame.Boss.count))", 2],
    [
      "const from = Time.frameCount; await new Promise(requestAnimationFrame); return Time.frameCount > from",
      true,
    ],
    ["Promise.resolve(new Map([['a', NaN]]))", { a: "NaN" }],
    ["stage.children[0]", expect.objectContaining({ hierarchyPath: "/Hero" })],
    ["undefined", null],
  ];
  for (const [code, result] of table)
    expect(await game.exec("eval", { code })).toEqual({ success: true, result });
  expect(await game.exec("eval 'secret.gold++; secret.gold'")).toMatchObject({
    result: null,
    warnings: [expect.stringContaining("no return")],
  });
  expect(await game.exec("eval secret.gold")).toMatchObject({ result: 6 });
  const operations = [
    { command: "eval", params: { code: "console.log('in a batch')" } },
    { command: "console", params: { tail: 1 } },
  ];
  expect(JSON.stringify(await game.call("batch", { operations, transactional: false }))).toContain(
    `"message":"in a batch"`,
  );
  expect(await game.exec("eval '1 +'")).toMatchObject({ errorCode: "syntax_error" });
  expect(await game.exec("eval nope")).toMatchObject({
    errorCode: "command_failed",
    error: "nope is not defined",
  });

  await game.call("eval", {
    code: "app.ticker.add(() => { for (const end = performance.now() + 5; performance.now() < end; ); })",
  });
  await runFrames(game, 5);
  const stats = await game.call("get_performance_stats");
  expect(stats.nodes).toBe(3);
  expect(stats.frameTimeMs.max).toBeGreaterThan(4);
  expect(stats.memory.usedBytes).toBeGreaterThan(1e6);
  await expect.poll(async () => (await game.call("get_performance_stats")).fps).toBeGreaterThan(0);
  await game.call("editor_pause");
  expect(await game.call("get_performance_stats")).toMatchObject({ fps: 0 });
});

test("eval names a Content-Security-Policy that forbids it", async ({ open }) => {
  const policy = `<meta http-equiv="Content-Security-Policy" content="script-src 'unsafe-inline'; worker-src blob:">`;
  const game = await open(
    `<script>document.head.insertAdjacentHTML("beforeend", ${JSON.stringify(policy)})</script>${canvasGame()}`,
  );
  expect(await game.exec("eval 1")).toMatchObject({
    errorCode: "eval_blocked",
    error: expect.stringContaining("unsafe-eval"),
  });
});
