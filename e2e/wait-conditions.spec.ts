import { canvasGame, pixiGame } from "./support/pages.ts";
import { expect, test } from "./support/test.ts";

/** Looks once: "met", "timedOut", or the error. */
async function look(game, condition, options = {}) {
  const result = await game.call("wait_for", { condition, timeout_s: 0, ...options });
  return result.state === "failed" ? result.error : result.state;
}

const VALUES = canvasGame(`
  const Phase = { Idle: 0, Running: 1, GameOver: 2, 0: "Idle", 1: "Running", 2: "GameOver" };
  Object.assign(state, {
    count: 5, float: Math.fround(0.9), large: 16777216, flag: true, name: "Boss Room", label: "90",
    nothing: null, unset: undefined, nan: NaN, big: 10n ** 20n, phase: 1, list: [1], colour: "r",
    "caf\u00e9": "caf\u00e9", decomposed: "cafe\u0301",
  });
  sameframe.registerEnum(state, "phase", Phase);
  sameframe.registerEnum(state, "colour", { Red: "r", Blue: "b" });
`);

test("each op compares with the operand coerced to the member's type", async ({ open }) => {
  const game = await open(VALUES);
  const table = [
    ["count", undefined, 5, true],
    ["count", "equals", " 5 ", true],
    ["count", "equals", 6, false],
    ["count", "notEquals", 6, true],
    ["count", "NOT_EQUALS", "5", false],
    ["count", "greaterThan", 4.5, true],
    ["count", "greaterThan", 5, false],
    ["count", "lessThan", "6", true],
    ["count", "lessThan", 5, false],
    ["count", "lessThan", Infinity, true],
    ["float", "equals", 0.9, true],
    ["float", "notEquals", 0.9, false],
    ["float", "equals", 0.9000001, false],
    ["large", "equals", 16777217, false],
    ["flag", "equals", "TRUE", true],
    ["flag", "equals", false, false],
    ["name", "equals", "Boss Room", true],
    ["name", "equals", "boss room", false],
    ["name", "contains", "ss R", true],
    ["name", "contains", "room", false],
    ["cafe\u0301", "equals", "cafe\u0301", true],
    ["caf\u00e9", "contains", "e\u0301", true],
    ["caf\u00e9", "matches", "^cafe\u0301$", true],
    ["decomposed", "notEquals", "caf\u00e9", false],
    ["decomposed", "contains", "cafe", false],
    ["label", "equals", 90, true],
    ["label", "greaterThan", "100", false],
    ["nothing", "equals", null, true],
    ["nothing", "equals", 0, false],
    ["nothing", "equals", NaN, false],
    ["unset", "equals", null, true],
    ["count", "notEquals", null, true],
    ["list", "notEquals", null, true],
    ["nan", "equals", NaN, true],
    ["nan", "lessThan", 1, false],
    ["big", "equals", "100000000000000000000", true],
    ["big", "greaterThan", 5, true],
    ["phase", "equals", "running", true],
    ["phase", "equals", 1, true],
    ["phase", "lessThan", "game_over", true],
    ["colour", "equals", "red", true],
    ["colour", "equals", "b", false],
    ["count", "changed", undefined, false],
    ["nan", "changed", undefined, false],
  ];
  for (const [name, op, value, holds] of table) {
    const state = await look(game, { member: `state.${name}`, op, value });
    expect(state, `${name} ${op} ${value}`).toBe(holds ? "met" : "timedOut");
  }
  expect(await game.call("get_value", { member: "state.phase" })).toMatchObject({
    value: "Running",
  });
});

test("an operand of the wrong type fails the wait and never meets it", async ({ open }) => {
  const game = await open(VALUES);
  const table = [
    ["count", "notEquals", "many", /is a number, and "many" does not fit/],
    ["count", "notEquals", "", /is a number/],
    ["count", "equals", true, /is a number/],
    ["flag", "notEquals", "yes", /Give true or false/],
    ["phase", "notEquals", "Runing", /Did you mean "Running"\? Valid: Idle, Running, GameOver/],
    ["list", "notEquals", 1, /is an object/],
    ["count", "contains", "5", /needs two strings/],
    ["name", "greaterThan", "A", /cannot be ordered/],
    ["nothing", "greaterThan", 1, /is null, which cannot be ordered/],
  ];
  for (const [name, op, value, error] of table) {
    expect(await look(game, { member: `state.${name}`, op, value })).toMatch(error);
  }
});

test("changed is met by a new value or reference, not by a change inside one", async ({
  open,
  page,
}) => {
  const game = await open(VALUES);
  const list = await game.arm({ member: "state.list", op: "changed" });
  const count = await game.arm({ member: "state.count", op: "changed" });
  await page.evaluate("state.list.push(2); state.count = 6");
  expect(await count.result()).toMatchObject({ initialValue: 5, value: 6, op: "changed" });
  expect(await list.status()).toMatchObject({ state: "pending", initialValue: [1], value: [1, 2] });
  await page.evaluate("state.list = [1, 2]");
  expect(await list.result()).toMatchObject({ met: true });
});

test("changed takes its baseline at the first successful read", async ({ open, page }) => {
  const game = await open(canvasGame());
  const wait = await game.arm({ member: "state.late", op: "changed" }, { tolerate_missing: true });
  await page.evaluate("state.late = 1");
  await game.waitFor({ member: "state.late", value: 1 });
  expect(await wait.status()).toMatchObject({ state: "pending", initialValue: 1 });
  await page.evaluate("state.late = 2");
  expect(await wait.result()).toMatchObject({ initialValue: 1, value: 2 });
});

test("member paths walk roots, classes, arrays, maps and page globals", async ({ open }) => {
  const game = await open(
    canvasGame(`
      class Match { static Instance = new Match(); get Score() { return 7; } }
      sameframe.expose({ Match, "My.Game.Config": { lives: 3 } });
      sameframe.registerType("My.Game.Boss", class { static Count = 2; });
      state.items = [{ name: "sword" }];
      state.scores = new Map([["a.b", 1], [4, "four"]]);
      window.onWindow = { x: 1 };
      const lexical = { x: 2 };
    `),
  );
  const table = {
    "Match.Instance.Score": 7,
    " Match . Instance . Score ": 7,
    "My.Game.Config.lives": 3,
    "My.Game.Boss.Count": 2,
    "Boss.Count": 2,
    "state.items.0.name": "sword",
    "state.items[0].name.length": 5,
    'state.scores["a.b"]': 1,
    "state.scores.4": "four",
    "state.scores.size": 2,
    "onWindow.x": 1,
    "lexical.x": 2,
    "Editor.isPlaying": true,
    "Editor.isPaused": false,
    "Time.timeScale": 1,
  };
  for (const [member, value] of Object.entries(table)) {
    expect((await game.call("get_value", { member })).value, member).toEqual(value);
  }
  const { value, frame } = await game.call("get_value", { member: "Time.frameCount" });
  expect(value).toBe(frame);
});

test("what is not public and readable fails at once, tolerated or not", async ({ open }) => {
  const game = await open(
    canvasGame(`
      Object.assign(state, { _secret: 1, jump() { state.jumped = true; } });
      Object.defineProperties(state, {
        sink: { set(value) {} },
        broken: { get() { throw new Error("no save file"); } },
      });
    `),
  );
  const table = {
    "state._secret": /not public/,
    "state.__proto__": /not public/,
    "state.constructor.name": /not public/,
    "state.jump.prototype": /not public/,
    "state.jump": /is a method/,
    "state.jump.name": /is a method/,
    "state.jump()": /calls a method/,
    "state.sink": /has a setter but no getter/,
    "state.broken": /state.broken threw: no save file/,
    "state..x": /malformed/,
    "state.items[0": /malformed/,
    "": /malformed/,
  };
  for (const [member, error] of Object.entries(table)) {
    const options = { tolerate_missing: true, timeout_s: 30 };
    expect(await look(game, { member, value: 1 }, options), member).toMatch(error);
  }
});

test("a misspelt member or root fails fast and names the choices", async ({ open }) => {
  const game = await open(canvasGame("state.score = 0; state.lives = 3; state.boss = null"));
  expect(await look(game, { member: "state.scroe", value: 1 }, { timeout_s: 30 })).toMatch(
    /state has no member "scroe". Did you mean "score"\? Members: score, lives, boss/,
  );
  expect(await look(game, { member: "stat.score", value: 1 })).toMatch(
    /Did you mean "state"\? Roots: state, Editor, Time/,
  );
  expect(await look(game, { member: "state.boss.hp", value: 1 })).toMatch(/state.boss is null/);
  await expect(game.call("get_value", { member: "state.Lives" })).rejects.toMatchObject({
    errorCode: "not_found",
    message: expect.stringContaining('Did you mean "lives"'),
  });
});

test("tolerate_missing retries lookups and comparisons, and reports the last error", async ({
  open,
  page,
}) => {
  const game = await open(canvasGame());
  const condition = { member: "state.boss.hp", op: "greaterThan", value: 5 };
  const wait = await game.arm(condition, { tolerate_missing: true });
  await page.evaluate("state.boss = { hp: null }");
  expect(
    await game.call("wait_for", { condition, tolerate_missing: true, timeout_s: 0.1 }),
  ).toMatchObject({
    state: "timedOut",
    timedOut: true,
    error: expect.stringContaining("is null, which cannot be ordered"),
  });
  await page.evaluate("state.boss.hp = 9");
  const result = await wait.result();
  expect(result).toMatchObject({ met: true, value: 9 });
  expect(result).not.toHaveProperty("error");
});

test("with eval off, member paths reach neither page globals nor the DOM", async ({ open }) => {
  const game = await open(canvasGame("state.body = document.body"), { eval: false });
  expect(await look(game, { member: "location.href", value: "" })).toMatch(/page globals are off/);
  expect(await look(game, { member: "state.body.ownerDocument", value: "" })).toMatch(
    /part of the DOM/,
  );
});

test("a target is found by each of its keys, afresh on every frame", async ({ open, page }) => {
  const game = await open(
    pixiGame(`
      const level = app.stage.addChild(new PIXI.Container({ label: "Level" }));
      state.player = Object.assign(box("Player", 0xffffff, 0, 0, 20, level), { guid: "p-1", Health: { Current: 80 } });
      state.player.texture = new PIXI.Texture({ source: PIXI.Texture.WHITE.source, label: "http://host/art/hero.png" });
      state.spawn = () => { box("Boss", 0xff0000, 0, 0, 20, level).hp = 3; };
    `),
  );
  const { value: identity } = await game.call("get_value", { member: "state.player" });
  expect(identity).toMatchObject({
    type: "Sprite",
    label: "Player",
    hierarchyPath: "/Level/Player",
  });
  const { instanceId, globalId } = identity;
  const targets = [instanceId, "/Level/Player", "Level/Player/", { instanceId }, { globalId }];
  for (const target of [
    ...targets,
    { hierarchyPath: "/Level/Player" },
    { guid: "p-1" },
    { path: "art/hero.png" },
  ]) {
    expect(await look(game, { target, member: "Health.Current", value: 80 })).toBe("met");
  }
  expect(await look(game, { target: "/Level/Playr", member: "x", value: 0 })).toMatch(
    /\/Level has no child "Playr". Did you mean "Player"/,
  );
  const wait = await game.arm(
    { target: "/Level/Boss", member: "hp", value: 3 },
    { tolerate_missing: true },
  );
  await page.evaluate("state.spawn()");
  expect(await wait.result()).toMatchObject({ met: true });

  await page.reload();
  expect((await game.call("get_value", { target: { globalId }, member: "guid" })).value).toBe(
    "p-1",
  );
});

test("findType binds to a live instance, the lowest id first, and says when it had to choose", async ({
  open,
  page,
}) => {
  const game = await open(
    pixiGame(`
      class Boss extends PIXI.Container { constructor(name) { super(); this.who = name; } }
      class Dragon extends Boss {}
      class Rival { who = "rival"; }
      sameframe.registerType("MyGame.Boss", Boss);
      sameframe.registerType("Other.Boss", Rival);
      state.prefab = new Boss("prefab");
      const [older, newer] = [new Dragon("older"), new Boss("newer")];
      state.track = () => { sameframe.track(new Boss("tracked")); sameframe.track(state.rival = new Rival()); };
      state.spawn = () => void app.stage.addChild(newer, older);
      box("Wall", 0xffffff, 7);
    `),
  );
  const who = (findType) => game.call("get_value", { findType, member: "who" });
  await expect(who("MyGame.Boss")).rejects.toThrow("No live instance of MyGame.Boss");
  await expect(who("MyGame.Bos")).rejects.toThrow('Did you mean "MyGame.Boss"');
  await page.evaluate("state.track()");
  expect(await who("MyGame.Boss")).toMatchObject({ value: "tracked" });
  expect(await who("Other.Boss")).toEqual({ value: "rival", frame: expect.any(Number) });
  await page.evaluate("state.spawn(); sameframe.untrack(state.rival)");
  await expect(who("Other.Boss")).rejects.toThrow("No live instance");
  expect(
    await game.waitFor({ findType: "MyGame.Boss", member: "who", value: "older" }),
  ).toMatchObject({
    note: expect.stringMatching(/2 live instances.*Pass target/),
  });
  expect((await who("Boss")).note).toContain('"Boss" names 2 types, and MyGame.Boss was used');
  expect(await who("Dragon")).toMatchObject({ value: "older" });
  expect(await game.call("get_value", { findType: "Sprite", member: "x" })).toMatchObject({
    value: 7,
  });
});

test("a destroyed object reads as null at the end of a path, and fails inside one", async ({
  open,
  page,
}) => {
  const game = await open(pixiGame(`state.boss = box("Boss", 0xff0000)`));
  const gone = await game.arm({ member: "state.boss", value: null });
  const inside = await game.arm({ member: "state.boss.x", value: 99 });
  await page.evaluate("state.boss.destroy()");
  expect(await gone.result()).toMatchObject({ value: null, initialValue: { label: "Boss" } });
  await expect(inside.result()).rejects.toThrow("state.boss is destroyed");
});

test("a bad request is refused up front, with its cause and the choices", async ({ open }) => {
  const game = await open(canvasGame());
  const condition = { member: "Time.frameCount", value: 1 };
  const capturing = (capture) => ({ condition, on_met: { capture } });
  const table = [
    [{}, /condition: Required/],
    [{ condition: { member: "state.x" } }, /condition.value: Required for op "equals"/],
    [
      { condition: { ...condition, op: "equal" } },
      /Did you mean "equals"\? Valid: equals, notEquals/,
    ],
    [{ condition: { ...condition, target: 1, findType: "A" } }, /exclude each other/],
    [{ condition: { ...condition, target: { pth: "a" } } }, /condition.target: Unknown key "pth"/],
    [{ condition: { ...condition, target: true } }, /Expected an instanceId/],
    [{ condition, timeout_s: NaN }, /timeout_s: Expected a number, got "NaN"/],
    [{ condition, poll_interval_ms: Infinity }, /poll_interval_ms: Expected a number/],
    [{ condition, timeout: 5 }, /Unknown key "timeout". Did you mean "timeout_s"/],
    [{ condition, on_met: { captur: {} } }, /on_met: Unknown key "captur"/],
    [capturing({ source: "window" }), /Valid: camera, screen/],
    [capturing({ width: 9000 }), /at most 8192 px/],
    [capturing({ via: "browser" }), /via applies to source "screen"/],
    [capturing({ view: "scene", source: "screen" }), /view "game" alone/],
    [capturing({ save_path: "../a.png" }), /outside the capture folder/],
  ];
  for (const [parameters, error] of table) {
    expect(await game.exec("wait_for", parameters)).toMatchObject({
      success: false,
      errorCode: "invalid_parameters",
      error: expect.stringMatching(error),
    });
  }
});
