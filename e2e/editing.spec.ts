import fc from "fast-check";
import { decode } from "./support/image.ts";
import { canvasGame, pixiGame } from "./support/pages.ts";
import { expect, test } from "./support/test.ts";

const SCENE = `
  const group = (label, options, parent = app.stage) => parent.addChild(new PIXI.Container({ label, ...options }));
  const a = group("A", { x: 30, y: 10 });
  const b = group("B", { x: 100, scale: 2, rotation: 0.3 });
  group("C", { scale: { x: -1, y: 0.7 } }, b);
  state.hero = box("Hero", 0xff0000, 0, 0, 20, a);
  new Proxy(b, {}).addChild(new Proxy(new PIXI.Container({ label: "Wrapped" }), {}));
  box("Wall", 0x00ff00, 5, 5, 7, a).zIndex = 1;
  Object.assign(state, { lives: 3, phase: 0, name: "x", list: [1, 2], scores: new Map([[1, 5]]) });
  state.bag = new (class extends Map { room = 2; #slots = [1, 2];
    get slots() { return this.#slots; }
    set slots(slots) { this.#slots.splice(0, 9, ...slots); } })();
  sameframe.registerEnum(state, "phase", { Menu: 0, BossFight: 1 });
  class Coin extends PIXI.Container { worth = 5; }
  sameframe.registerType("Game.Coin", Coin);
  sameframe.registerType("Game.Rules", class {});
  const dump = (node) => [
    node.uid, node.label, node.x, node.y, node.scale.x, node.scale.y, node.skew.x, node.skew.y, node.rotation,
    node.alpha, node.visible, node.zIndex, node.sortableChildren, node.children.map(dump),
  ];
  window.snapshot = () => JSON.stringify([dump(app.stage), state.lives, state.list, [...state.scores]]);`;

const read = async (game, member, target?) =>
  (await game.call("get_value", { member, target })).value;
const set = (member, value, target?) => ({
  command: "set_value",
  params: { member, value, target },
});

test("writes values as their members' types, and only the game's own", async ({ open }) => {
  const game = await open(
    pixiGame(`${SCENE}
      window.loose = { level: 1 };
      Object.assign(state, { body: document.body, style: document.body.style, base: Object.prototype, Math });`),
    { clock: "stepped" },
  );
  for (const [member, value, expected] of [
    ["state.lives", " 7 ", 7],
    ["state.lives", "Infinity", "Infinity"],
    ["state.hero", null, null],
    ["state.name", 12, "12"],
    ["state.phase", "boss fight", "BossFight"],
    ["state.scores[1]", "9", 9],
    ["state.bag.room", 3, 3],
    ["state.list", [4], [4]],
    ["state.bag.slots", [4], [4]],
    ["state.hero.visible", "FALSE", false],
    ["state.hero.tint", "#0000ff", 255],
    ["state.hero.position", { x: "4", y: 5 }, { x: 4, y: 5 }],
  ]) {
    const previous = await read(game, member);
    expect(await game.call("set_value", { member, value })).toMatchObject({
      value: expected,
      previous,
    });
    await game.call("undo");
    expect(await read(game, member)).toEqual(previous);
  }
  expect(
    await game.call("set_value", { target: { label: "Wall" }, member: "label", value: "Door" }),
  ).toMatchObject({ value: "Door" });

  expect(await read(game, "state.bag.size")).toBe(0);
  for (const value of ["12345678901234567890", "1.50"]) {
    expect(await game.exec(`set_value state.name ${value}`)).toMatchObject({ result: { value } });
  }

  await game.page.evaluate(
    `void (state.fresh = new PIXI.Sprite({ texture: PIXI.Texture.WHITE, eventMode: "dynamic" }))`,
  );
  await game.call("set_value", { member: "state.fresh", value: { width: 9, interactive: false } });
  await game.page.evaluate("state.fresh.x = 70");
  await game.call("undo");
  await game.page.evaluate(
    "void (state.fresh.texture = PIXI.RenderTexture.create({ width: 4, height: 4 }))",
  );
  expect(
    await game.page.evaluate("[state.fresh.x, state.fresh.width, state.fresh.eventMode]"),
  ).toEqual([70, 4, "dynamic"]);

  const before = await game.page.evaluate("snapshot()");
  for (const [member, value, errorCode] of [
    ["state.lives", "many", "type_mismatch"],
    ["state.hero.x", null, "type_mismatch"],
    ["state.hero.x", "NaN", "type_mismatch"],
    ["state.hero.scale.x", "Infinity", "type_mismatch"],
    ["state.hero.position", null, "type_mismatch"],
    ["state.hero.texture", null, "type_mismatch"],
    ["state.lives", "NaN", "type_mismatch"],
    ["state.phase", 7, "type_mismatch"],
    ["state.list", ["one"], "type_mismatch"],
    ["state.list", null, "type_mismatch"],
    ["state.bag", null, "type_mismatch"],
    ["state.livs", 1, "not_found"],
    ["state.hero.position", { x: 9, z: 1 }, "not_found"],
    ["state.hero.parent", null, "not_writable"],
    ["stage.children[0]", null, "not_writable"],
    ["Time.timeScale", 2, "not_writable"],
    ["loose.level", 2, "not_writable"],
    ["document.title", "x", "not_writable"],
    ["state.body.innerHTML", "x", "not_writable"],
    ["state.style", { color: "red" }, "not_writable"],
    ["state.base.toString", 1, "invalid_member"],
    ["state.Math.PI", 3, "not_writable"],
    ["state.__proto__.polluted", 1, "invalid_member"],
    ["state", { constructor: { prototype: { polluted: 1 } } }, "invalid_member"],
  ]) {
    expect(await game.exec("set_value", { member, value }), member).toMatchObject({ errorCode });
  }
  expect(await game.page.evaluate("snapshot()")).toBe(before);

  await game.page.evaluate(`void Object.assign(state, {
    sprite: box("Sprite", 0xffffff),
    text: app.stage.addChild(new PIXI.Text({ text: "Hi", style: { dropShadow: true } })),
    shape: app.stage.addChild(new PIXI.Graphics().rect(0, 0, 1, 1).fill(0)),
    animation: new PIXI.AnimatedSprite([PIXI.Texture.EMPTY], false),
    panel: Object.assign(new PIXI.Container(), { style: { align: "middle" }, onLoop: "again" }),
  })`);
  for (const [member, taken, refused] of [
    ["sprite.mask", [null], ["", "abc", 5, {}]],
    ["sprite.hitArea", [null], ["", "abc", { x: 0, y: 0, width: 1, height: 1 }]],
    ["sprite.filters", [null, []], ["", "abc", [1], [{}]]],
    ["sprite.blendMode", ["add"], ["banana", "", null]],
    ["sprite.eventMode", ["static"], ["on"]],
    ["sprite.texture.trim", [], ["abc", {}]],
    ["sprite.texture.frame.x", [0], [null, "Infinity"]],
    ["sprite.texture.source.scaleMode", ["nearest"], ["sharp"]],
    ["sprite.texture.source.format", [], ["abc"]],
    ["text.text", ["", "Bye"], [null]],
    ["text.resolution", [2], [0, 1000]],
    ["text.style.fontSize", [40], [0, 1e6]],
    ["text.style.fontFamily", ["serif"], [null]],
    ["text.style.fill", ["red", "#00ff00"], ["redd", null]],
    ["text.style.dropShadow.alpha", [0.5], [null]],
    ["shape.context.instructions.0", [], [null]],
    ["animation.onLoop", [null], ["abc"]],
    ["panel.style.align", ["the game's own"], []],
    ["panel.onLoop", ["the game's own"], []],
  ]) {
    const write = (value) => game.exec("set_value", { member: `state.${member}`, value });
    expect(await Promise.all([...taken, ...refused].map(write)), member).toMatchObject([
      ...taken.map(() => ({ success: true })),
      ...refused.map(() => ({ errorCode: "type_mismatch" })),
    ]);
  }
  expect(await game.exec("editor_step"), "the game lives").not.toHaveProperty("gameErrors");
  expect(await game.exec("set_value", { findType: "Sprite", member: "x", value: 1 })).toMatchObject(
    { errorCode: "ambiguous_target" },
  );
});

test("creates, moves and deletes objects, with undo and redo", async ({ open }) => {
  const game = await open(pixiGame(SCENE), { clock: "stepped" });
  const coin = await game.call("create_gameobject", { label: "Coin", parent: "/A", type: "Coin" });
  expect(coin).toMatchObject({ type: "Game.Coin", hierarchyPath: "/A/Coin" });
  await game.page.evaluate(`state.hero.origin.set(5, 5);
    window.layer = app.stage.addChild(new PIXI.RenderLayer());
    void layer.attach(state.hero, state.hero.parent.children[1])`);
  const corner = () => game.page.evaluate("state.hero.toGlobal({ x: 1, y: 1 })");
  const { x, y } = await corner();
  await game.call("set_parent", { target: "/A/Hero", parent: "/B" });
  expect(await corner()).toMatchObject({ x: expect.closeTo(x), y: expect.closeTo(y) });
  await game.call("delete_gameobject", { target: "/B" });
  expect(await game.exec("get_value", { target: "/B/Hero", member: "x" })).toMatchObject({
    errorCode: "not_found",
  });
  expect(await game.call("undo")).toEqual({
    undone: "delete_gameobject",
    undoSteps: 2,
    redoSteps: 1,
  });
  await game.call("undo");
  expect(await read(game, "state.hero")).toMatchObject({ globalId: "stage.0.0" });
  expect(await game.page.evaluate("layer.renderLayerChildren.map(({ label }) => label)")).toEqual([
    "Hero",
    "Wall",
  ]);
  await game.call("redo");
  expect(await read(game, "state.hero")).toMatchObject({ hierarchyPath: "/B/Hero" });

  for (const [line, errorCode] of [
    ["set_parent /B /B/C", "invalid_target"],
    ["set_parent /A /B/Hero", "invalid_target"],
    ["delete_gameobject /", "invalid_target"],
    ["create_gameobject X --type Coni", "unknown_type"],
    ["create_gameobject X --type Rules", "invalid_type"],
  ]) {
    expect(await game.exec(line), line).toMatchObject({ errorCode });
  }
  await game.page.evaluate("state.hero.destroy()");
  expect(await game.exec("undo")).toMatchObject({
    errorCode: "undo_failed",
    error: expect.stringContaining("destroyed"),
  });
  expect(await game.call("undo")).toMatchObject({ undone: "create_gameobject" });
  expect(await game.call("undo")).toMatchObject({ undone: null });
});

const COMMANDS = `
  state.gold = 0;
  state.frames = 0;
  const { registerCommand, registerPlayHooks, z } = sameframe;
  const earn = (amount, { recordUndo }) => {
    const redo = () => (state.gold += amount);
    recordUndo({ redo, undo: () => (state.gold -= amount) });
    return { gold: redo() };
  };
  const args = z.object({ amount: z.int() });
  registerCommand({ name: "earn", description: "Earns.", undoable: true, args,
    async handler({ amount }, context) {
      await fetch("/missing");
      const result = earn(amount, context);
      if (amount < 0) throw new Error("No debts.");
      return result;
    } });
  registerCommand({ name: "cheat", description: "Cheats.", requiresConfirm: true, args,
    handler: ({ amount }, context) => earn(amount, context) });
  registerCommand({ name: "echo", description: "Echoes.", readOnly: true,
    args: z.object({ value: z.unknown() }), handler: ({ value }) => value });
  registerCommand({ name: "nap", description: "Naps.", readOnly: true,
    handler: () => new Promise((done) => setTimeout(done, 1)) });`;

test("gates a command behind confirm, previews it, and undoes a game's own edits", async ({
  open,
}) => {
  const game = await open(canvasGame(`${COMMANDS} registerPlayHooks({ play() {}, stop() {} });`), {
    clock: "stepped",
  });
  await game.call("editor_play");
  expect(await game.exec("cheat 5")).toMatchObject({ errorCode: "confirmation_required" });
  expect(await game.exec("cheat 5 --confirm --dry-run")).toMatchObject({
    result: { dryRun: true, parameters: { amount: 5 } },
  });
  expect(await game.exec("cheat 5 --confirm")).toMatchObject({ result: { gold: 5 } });
  expect(await game.exec("earn", { amount: -1 })).toMatchObject({ error: "No debts." });
  expect(await game.call("undo")).toMatchObject({ undone: "cheat" });
  expect(await read(game, "state.gold")).toBe(0);

  const settings = { timeScale: 0.5, fixedDeltaTime: 0.1 };
  expect(await game.exec("set_time_settings", { settings })).toMatchObject({
    errorCode: "confirmation_required",
  });
  expect(await game.call("set_time_settings", { settings, dry_run: true })).toMatchObject({
    dryRun: true,
    settings,
  });
  expect(await read(game, "Time.timeScale")).toBe(1);
  await game.call("set_time_settings", { settings, confirm: true });
  const start = await read(game, "Time.time");
  await game.call("editor_step", { frames: 4 });
  expect(await read(game, "Time.time")).toBeCloseTo(start + 0.2);
  await game.call("undo");
  expect(await read(game, "Time.timeScale")).toBe(1);

  await game.call("editor_stop");
  expect(await game.call("redo")).toEqual({ redone: null, undoSteps: 0, redoSteps: 0 });
});

test("on real time, a batch runs within one frame, and a paused game shows an edit", async ({
  open,
}) => {
  const game = await open(
    pixiGame(`${SCENE} ${COMMANDS}
      a.cacheAsTexture(true);
      app.ticker.add(() => state.frames++);`),
  );
  const frames = { command: "get_value", params: { member: "state.frames" } };
  const earn = (amount, id?) => ({ id, command: "earn", params: { amount } });
  const midway = await game.arm({ member: "state.gold", value: 2 });
  const { results } = await game.call("batch", {
    operations: [
      frames,
      earn(2, "first"),
      earn("$first.gold"),
      { command: "echo", params: { value: ["$2", "$$2", "costs $2", { at: "$0.frame" }] } },
      { command: "wait_status", params: { wait_id: (await midway.status()).waitId } },
      frames,
    ],
  });
  expect(results[3].result).toEqual([
    { gold: 4 },
    "$2",
    "costs $2",
    { at: results[0].result.frame },
  ]);
  expect(results[5].result).toEqual(results[0].result);
  expect(await midway.status()).toMatchObject({ state: "pending" });
  expect(await game.call("undo")).toMatchObject({ undone: "batch", undoSteps: 0 });
  const operations = [earn(1), { command: "nap" }];
  expect(await game.exec("batch", { operations }, { timeout: 300 })).toMatchObject({
    errorCode: "timeout",
  });
  expect(await read(game, "state.gold")).toBe(0);

  await game.call("editor_pause");
  await game.call("set_value", { member: "state.hero.tint", value: 0x0000ff });
  const shown = async () =>
    decode(await game.page.screenshot())
      .at(47, 27)
      .slice(0, 3);
  await expect.poll(shown).toEqual([0, 0, 255]);
});

const node = fc.nat(6).map((nth) => ({ type: "Container", nth }));
const edit = fc.oneof(
  fc
    .tuple(
      fc.constantFrom("x", "width", "angle", "scale.y", "alpha", "zIndex", "label"),
      fc.integer({ min: -9, max: 9 }),
      node,
    )
    .map(([member, value, target]) => set(member, value, target)),
  fc
    .tuple(fc.constantFrom("state.lives", "state.list[1]", "state.scores.1"), fc.nat(9))
    .map(([member, value]) => set(member, value)),
  fc.record({ command: fc.constant("create_gameobject"), params: fc.record({ parent: node }) }),
  fc.record({
    command: fc.constant("set_parent"),
    params: fc.record({ target: node, parent: node }),
  }),
  fc.record({ command: fc.constant("delete_gameobject"), params: fc.record({ target: node }) }),
);
const edits = fc.array(edit, { minLength: 1, maxLength: 12, size: "max" });

test("undoing any run of edits restores the scene, and so does a failed transaction", async ({
  open,
}) => {
  const game = await open(pixiGame(SCENE, { init: { width: 8, height: 8 } }), { clock: "stepped" });
  const snapshot = () => game.page.evaluate("app.render(), snapshot()");
  const before = await snapshot();
  const repeat = (count, command) =>
    Promise.all(Array.from({ length: count }, () => game.call(command)));
  const property = fc.asyncProperty(edits, async (run) => {
    const outcomes = await Promise.all(
      run.map(({ command, params }) => game.exec(command, params)),
    );
    const count = outcomes.filter(({ success }) => success).length;
    const after = await snapshot();
    await repeat(count, "undo");
    expect(await snapshot()).toBe(before);
    await repeat(count, "redo");
    expect(await snapshot()).toBe(after);
    await repeat(count, "undo");
  });
  await fc.assert(property, { seed: 1, numRuns: 60, endOnFailure: true });

  await game.call("set_value", { member: "state.lives", value: 1 });
  await game.call("undo");
  const transaction = fc.asyncProperty(
    edits,
    fc.constantFrom("abort", "continue"),
    async (run, on_error) => {
      const operations = [...run, set("state.missing", 1)];
      expect(await game.exec("batch", { operations, on_error })).toMatchObject({
        details: { rolledBack: true },
      });
      expect(await game.page.evaluate("snapshot()")).toBe(before);
    },
  );
  await fc.assert(transaction, { seed: 1, numRuns: 60, endOnFailure: true });
  expect(await game.call("undo")).toEqual({ undone: null, undoSteps: 0, redoSteps: 1 });
});
