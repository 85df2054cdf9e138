import { canvasGame, pixiGame } from "./support/pages.ts";
import { expect, test } from "./support/test.ts";

/** Looks once: "met", "timedOut", or the error. */
async function look(game, condition, options = {}) {
  const result = await game.call("wait_for", { condition, timeout_s: 0, ...options });
  return result.state === "failed" ? result.error : result.state;
}

test("operands and the game's values keep their types on the way to a comparison", async ({
  open,
}) => {
  const game = await open(
    canvasGame(`
    Object.assign(state, { count: 5, unset: undefined, nan: NaN, big: 10n ** 20n, phase: 1, "caf\u00e9": "Level 12" });
    sameframe.registerEnum(state, "phase", { Idle: 0, Running: 1, 0: "Idle", 1: "Running" });`),
  );
  const table = [
    ["count", undefined, 5, /met/],
    ["count", "NOT_EQUALS", "5", /timedOut/],
    ["count", "lessThan", Infinity, /met/],
    ["unset", "equals", null, /met/],
    ["unset", "equals", NaN, /timedOut/],
    ["nan", "equals", NaN, /met/],
    ["big", "equals", 10n ** 20n, /met/],
    ["cafe\u0301", "matches", /^LEVEL/i, /met/],
    ["phase", "equals", "running", /met/],
    ["phase", "notEquals", "Runing", /Valid: Idle, Running\./],
  ];
  for (const [name, op, value, outcome] of table)
    expect(await look(game, { member: `state.${name}`, op, value }), `${name} ${op}`).toMatch(
      outcome,
    );
  expect(await game.call("get_value", { member: "state.phase" })).toMatchObject({
    value: "Running",
  });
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
    matchCount: 2,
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
