import { attach } from "sameframe/playwright";
import { serveGame } from "./support/games.ts";
import { pixiGame } from "./support/pages.ts";
import { expect, test } from "./support/test.ts";

const SCENE = `
  class Enemy extends PIXI.Container {}
  class Boss extends Enemy {}
  sameframe.registerType("Game.Enemy", Enemy);
  const group = (label, parent = app.stage) => parent.addChild(new PIXI.Container({ label }));
  const say = (window.say = (text, parent = app.stage) => parent.addChild(new PIXI.Text({ text })));
  const hud = (window.hud = group("Hud"));
  const level = (window.level = group("Level"));
  hud.title = say("Play again", hud);
  say("  PLAY ", hud);
  say("Display", level);
  state.hero = box("Hero", 0xff0000, 10, 10, 20, level);
  state.hero.texture = new PIXI.Texture({
    source: PIXI.Texture.WHITE.source,
    label: "http://cdn.test/art/hero-idle@2x-Bx3_k9Qa.png?v=2",
  });
  level.addChild(new Enemy({ label: "A" }), new Boss({ label: "B" }));`;

test("reads Pixi's names and texts, also through proxies and broken getters", async ({ open }) => {
  const game = await open(
    pixiGame(`${SCENE}
      class Unready extends PIXI.Container {
        get label() { throw new Error("label"); }
        set label(_) {}
        get texture() { throw new Error("texture"); }
      }
      level.addChild(new Unready(), new PIXI.SplitText({ text: "Game over", style: {} }));
      level.addChild(new PIXI.HTMLText({ text: "<b>Fish</b> &amp; chips" }));
      level.addChild(new PIXI.Text({ label: "Tagged", text: "<r>Don’t</r> go…", style: { tagStyles: { r: { fill: "red" } } } }));
      const wrapped = (state.wrapped = new Proxy(new PIXI.Container({ label: "Wrapped" }), {}));
      new Proxy(hud, {}).addChildAt(wrapped, 0);
      box("Inner", 0, 0, 0, 1, wrapped);`),
    { clock: "stepped" },
  );
  const find = async (target) => (await game.call("find_gameobjects", { target })).objects;
  const names = async (target) => (await find(target)).map((one) => one.label ?? one.text);

  expect(await find({ field: "hero" })).toMatchObject([
    {
      instanceId: await game.page.evaluate("state.hero.uid"),
      hierarchyPath: "/Level/Hero",
      globalId: "stage.1.1",
      texture: "hero-idle",
    },
  ]);
  expect(await names({ type: "text", within: { label: "hud" }, nth: -1 })).toEqual(["  PLAY "]);
  expect(await find({ label: "Inner", within: { field: "wrapped" } })).toMatchObject([
    { hierarchyPath: "/Hud/Wrapped/Inner", globalId: "stage.0.0.0" },
  ]);
  expect(await game.page.evaluate("({ ...state.hero }).label"), "it is the game's own field").toBe(
    "Hero",
  );
  expect(await names({ text: "game over" })).toEqual(["Game over"]);
  expect(await names({ text: "fish & chips" })).toEqual(["Fish & chips"]);
  for (const [op, value, met] of [
    ["equals", "Don't go...", true],
    ["notEquals", "Don’t go…", false],
    ["contains", "n't go", true],
    ["matches", "^Don't go", true],
    ["matches", "<r>", false],
  ]) {
    const condition = { target: { label: "Tagged" }, member: "text", op, value };
    const result = await game.call("wait_for", { condition, timeout_s: 0 });
    expect(result, `${op} ${value}`).toMatchObject({ met, value: "Don’t go…" });
  }
  const misspelt = await game.exec("find_gameobjects", { target: { within: { lable: "x" } } });
  expect(misspelt.error).toContain('Did you mean "label"?');
  expect(await game.exec("set_value x 5 --target ''")).toMatchObject({
    errorCode: "invalid_parameters",
  });

  // Nothing of ours is left on the game's objects, or on the one that they all inherit from.
  expect(
    await game.page.evaluate(`[
      ({ ...new PIXI.Container({ label: "Copy" }) }).label,
      Object.getOwnPropertyNames(Object.prototype).filter((name) => typeof ({})[name] !== "function"),
    ]`),
  ).toEqual(["Copy", ["__proto__"]]);
});

test("lists members with their types, values and whether they can be written", async ({ open }) => {
  const game = await open(
    pixiGame(`${SCENE}
      state.phase = 1;
      state.element = document.body;
      sameframe.registerEnum(state, "phase", { Menu: 0, Fight: 1 });
      Object.defineProperty(state, "broken", { get() { throw new Error("not yet"); } });
      state.issued = 0;
      Object.defineProperty(state, "nextId", { get() { return ++this.issued; } });
      Object.defineProperty(state, "total", { get: () => 3 });`),
    { clock: "stepped" },
  );
  const list = async (parameters) =>
    Object.fromEntries(
      (await game.call("list_members", parameters)).members.map((one) => [one.name, one]),
    );
  expect(Object.keys(await list({}))).toEqual(
    expect.arrayContaining(["state", "Time", "stage", "Game.Enemy"]),
  );
  expect(await list({ member: "state" })).toMatchObject({
    phase: { type: "enum", value: "Fight", writable: true, choices: ["Menu", "Fight"] },
    hero: { type: "Sprite", value: { label: "Hero" } },
    total: { type: "number", value: 3, writable: false },
    broken: { error: expect.stringContaining("not yet") },
    nextId: { error: expect.stringContaining("changes the game") },
  });
  expect(await game.value("state.issued")).toBe(0);
  const hero = await list({ target: { label: "Hero" } });
  expect(hero).toMatchObject({
    x: { value: 10, writable: true },
    position: { value: { x: 10, y: 10 } },
  });
  expect(hero).not.toHaveProperty("didChange");
  expect((await list({ member: "Time" })).timeScale.writable).toBe(false);

  await game.page.evaluate(`state.wreck = { uid: 1, destroyed: true, cargo: 4 };
    state.settings = new Proxy({}, { get: (_, key) => ({ volume: 7 })[key] });
    state.hero.destroy()`);
  for (const [member, value] of [
    ["state.wreck.cargo", 4],
    ["state.settings.volume", 7],
    ["state.hero", null],
    ["state.hero.destroyed", true],
  ]) {
    expect(await game.call("get_value", { member }), member).toMatchObject({ value });
  }
});

test("describes only what can be seen and pressed, the DOM included", async ({ open }) => {
  const over = (left, top, html) =>
    `<div style="position: absolute; left: ${left}px; top: ${top}px">${html}</div>`;
  const game = await open(
    pixiGame(
      `const button = (label, x) => Object.assign(box(label, 0xffffff, x, 0), { eventMode: "static" });
      for (const [index, label] of ["Free", "Under", "Hidden", "Veiled"].entries()) button(label, index * 40);
      button("Cover", 40);
      button("Away", 400);
      app.stage.getChildByLabel("Hidden").visible = false;
      const say = (text, options) => app.stage.addChild(new PIXI.Text({ text, x: 100, y: 50, anchor: 0.5, ...options }));
      say("Buried");
      app.stage.addChild(new PIXI.Graphics().rect(40, 25, 120, 50).fill("navy"));
      say("Shown");
      app.stage.addChild(new PIXI.Graphics().rect(0, 0, 200, 100).fill({ color: 0, alpha: 0.5 }));
      say("Faded", { alpha: 0 });
      say("Outside", { y: 500 });`,
      {
        html: `${over(115, 0, '<div style="width: 30px; height: 30px"></div>')}
          ${over(0, 70, '<button id="go" style="width: 40px; height: 20px; display: block">Go</button>')}
          ${over(60, 70, '<input type="password" value="secret" aria-label="Code" disabled style="width: 20px">')}
          ${over(120, 70, '<b>Lives 3</b><i style="opacity: 0">Unseen</i>')}<p>Below the canvas</p>
          <div style="position: absolute; top: 30px; z-index: -1">Loading</div>`,
      },
    ),
    { clock: "stepped" },
  );
  await game.call("editor_step");
  expect(await game.call("describe_scene")).toMatchObject({
    width: 200,
    texts: [{ text: "Shown", x: 100, y: 50 }],
    pressable: [
      { label: "Free", x: 10, y: 10 },
      { label: "Cover", x: 50, y: 10 },
    ],
    dom: [
      { id: "go", text: "Go", x: 20, y: 80, pressable: true },
      { text: "Code" },
      { text: "Lives 3" },
      { text: "Below the canvas" },
    ],
  });
  expect(await game.call("describe_scene", { limit: 1 })).toMatchObject({ truncated: true });
});

test("describes text that shows through, has no box, or is too long for a caption", async ({
  open,
  page,
}) => {
  const game = await open(
    pixiGame(
      `const panel = app.stage.addChild(new PIXI.Container({ eventMode: "static" }));
      for (const text of ["The king speaks. ".repeat(7), "Reward: 500 gold"])
        panel.addChild(new PIXI.Text({ text, style: { fontSize: 3 } }));
      document.querySelector("#host").attachShadow({ mode: "open" }).append("Bare");`,
      {
        init: { backgroundAlpha: 0 },
        html: `<style>.veiled::before { content: ""; position: fixed; inset: 0; background: #0003 }</style>
          <div style="position: absolute; top: 50px; z-index: -1">Behind</div>
          <div style="display: contents">Boxless</div>
          <div hidden><div style="display: contents">Unseen</div></div>
          <select><option value="1">Easy</select><div id="host"></div>
          <div id="modal" style="position: absolute; top: 300px; background: white">Paused</div>`,
      },
    ),
    { clock: "stepped" },
  );
  for (const veil of ["", "veiled"]) {
    await page.evaluate(`modal.className = "${veil}"`);
    const { texts, dom } = await game.call("describe_scene");
    expect(texts[1]).toMatchObject({ text: "Reward: 500 gold" });
    expect(dom.map(({ text }) => text)).toEqual(["Behind", "Boxless", "Easy", "Paused", "Bare"]);
  }
});

test("reads, plays and edits a minified game in which nothing has a label", async ({
  page,
  site,
}) => {
  const game = await attach(page, { clock: "stepped", seed: 1 });
  await game.goto(await serveGame(site, "gems"));
  const later = { tolerate_missing: true };
  await game.waitFor({ target: { field: "playButton" }, member: "y", value: 350 }, later);
  const menu = await game.call("describe_scene");
  expect(menu).toMatchObject({
    texts: [{ text: "Gem Swap" }],
    pressable: [{ text: "Play", field: "playButton", texture: "button", x: 320, y: 350 }],
    dom: [],
  });

  await page.mouse.click(menu.pressable[0].x, menu.pressable[0].y);
  await game.waitFor({ target: { field: "timeText" }, member: "text", value: "59" }, later);
  const board = await game.call("describe_scene");
  expect(JSON.stringify(board).length).toBeLessThanOrEqual(2048);
  expect((await game.call("get_scene_hierarchy")).total).toBeGreaterThanOrEqual(700);
  expect(board.pressable.flatMap(({ points }) => points)).toHaveLength(64);
  expect(board.pressable.find(({ texture }) => texture === "ruby").points).toContainEqual([58, 58]);
  expect(board.texts).toContainEqual(expect.objectContaining({ text: "0", field: "scoreText" }));
  expect(board.dom).toMatchObject([{ id: "pause", text: "Pause", pressable: true }]);

  const tiles = { texture: "tile", within: { field: "board" } };
  expect((await game.call("find_gameobjects", { target: tiles })).total).toBe(64);
  const screen = "/Container";
  const { members } = await game.call("list_members", { target: screen, member: "stats" });
  expect(members).toContainEqual({ name: "score", type: "number", value: 0, writable: false });
  await game.call("set_value", { target: screen, member: "stats.counters.score", value: "70" });
  await game.call("set_value", { target: screen, member: "secondsLeft", value: 0.01 });
  await game.waitFor({ target: { text: "final 70" }, member: "visible", value: true }, later);
});
