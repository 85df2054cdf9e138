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
  state.hero.guid = "g-1";
  state.hero.texture = new PIXI.Texture({
    source: PIXI.Texture.WHITE.source,
    label: "http://cdn.test/art/hero-idle@2x-Bx3_k9Qa.png?v=2",
  });
  level.addChild(new Enemy({ label: "A" }), new Boss({ label: "B" }));`;

test("finds objects by every target key, and says what there is instead", async ({ open }) => {
  const game = await open(pixiGame(SCENE), { clock: "stepped" });
  const find = (target) => game.call("find_gameobjects", { target });
  const names = async (target) => (await find(target)).objects.map((one) => one.label ?? one.text);

  expect(await names({ text: "play" })).toEqual(["  PLAY "]);
  expect(await names({ text: " PLA" })).toEqual(["Play again", "  PLAY ", "Display"]);
  expect(await names({ text: "play", within: "/Level" })).toEqual(["Display"]);
  expect(await names({ type: "text", within: { label: "hud" }, nth: -1 })).toEqual(["  PLAY "]);
  expect(await names({ type: "Enemy" })).toEqual(["A", "B"]);
  expect(await names({ type: "Boss" })).toEqual(["B"]);
  expect(await names({ field: "title" })).toEqual(["Play again"]);
  const [hero] = (await find({ field: "hero" })).objects;
  expect(hero).toMatchObject({ hierarchyPath: "/Level/Hero", texture: "hero-idle", field: "hero" });
  for (const target of [
    hero.instanceId,
    hero.hierarchyPath,
    { globalId: hero.globalId },
    { guid: "g-1" },
    { texture: "Hero-Idle" },
    { path: "art/hero-idle.png" },
  ]) {
    expect(await names(target)).toEqual(["Hero"]);
  }
  expect(await names({ texture: "idle" })).toEqual([]);
  expect(await names({ type: "game.enemy" })).toEqual(["A", "B"]);

  expect((await find({ label: "Herp" })).note).toContain('Did you mean "Hero"?');
  expect((await find({ field: "titel" })).note).toContain('Did you mean "title"?');
  expect((await find({ type: "Text", nth: 3 })).note).toContain("Without nth, 3 match");
  expect(await game.exec("find_gameobjects", { target: { within: { lable: "x" } } })).toMatchObject(
    {
      errorCode: "invalid_parameters",
      error: expect.stringContaining('Did you mean "label"?'),
    },
  );
  const refused = await game.exec("delete_gameobject", { target: { type: "Text" } });
  expect(refused).toMatchObject({
    errorCode: "ambiguous_target",
    details: { candidates: { length: 3 } },
  });
  expect(refused.error).toContain('/Hud/Text (text "Play again", field "title")');

  const cut = await game.call("get_scene_hierarchy", { limit: 4 });
  expect(cut).toMatchObject({ count: 4, total: 9 });
  expect(cut.root.children).toMatchObject([
    { label: "Hud", childCount: 2, children: [{ text: "Play again" }] },
    { label: "Level", childCount: 4 },
  ]);
  const level = await game.call("get_scene_hierarchy", { target: "/Level", depth: 0 });
  expect(level).toMatchObject({ count: 1, total: 5, root: { hierarchyPath: "/Level" } });

  await game.page.evaluate(`{
    class Unready extends PIXI.Container {
      get label() { throw new Error("label"); }
      set label(_) {}
      get texture() { throw new Error("texture"); }
      get guid() { throw new Error("guid"); }
    }
    level.addChild(new Unready(), new PIXI.SplitText({ text: "Game over", style: {} }));
    level.addChild(new PIXI.HTMLText({ text: "<b>Fish</b> &amp; chips" }));
    const { source } = PIXI.Texture.WHITE;
    box(" ui/icon.png", 0, 0, 0, 1, hud).texture = new PIXI.Texture({ source, label: "bat-idle-001.png" });
  }`);
  await game.page.evaluate(`{
    const wrapped = (state.wrapped = new Proxy(new PIXI.Container({ label: "Wrapped" }), {}));
    new Proxy(hud, {}).addChildAt(wrapped, 0);
    box("Inner", 0, 0, 0, 1, wrapped);
  }`);
  expect((await find({ label: "Inner", within: { field: "wrapped" } })).objects).toMatchObject([
    { hierarchyPath: "/Hud/Wrapped/Inner", globalId: "stage.0.0.0" },
  ]);
  expect((await find("/level")).note).toContain('Did you mean "Level"?');
  expect(await names({ guid: "g-1" })).toEqual(["Hero"]);
  expect(await names({ text: "game over" })).toEqual(["Game over"]);
  expect(await names({ text: "fish & chips" })).toEqual(["Fish & chips"]);
  expect(await names({ texture: "bat" })).toEqual([]);
  const [icon] = (await find("Hud/ui/icon.png")).objects;
  expect(icon).toMatchObject({ hierarchyPath: "/Hud/ui/icon.png", texture: "bat-idle-001" });
  expect((await find("/Level/Herp/Arm")).note).toContain('/Level has no child "Herp". Did you');
  for (const [has, typed] of [
    ["caf\u00e9", "cafe\u0301"],
    ["the\u0301", "th\u00e9"],
  ]) {
    await game.page.evaluate((label) => {
      say(label).label = label;
      box().texture = new PIXI.Texture({ source: PIXI.Texture.WHITE.source, label });
    }, has);
    for (const target of [typed, { label: typed }, { text: typed }, { texture: typed }])
      expect(await names(target)).toHaveLength(1);
  }
  expect(await game.exec("set_value x 5 --target ''")).toMatchObject({
    errorCode: "invalid_parameters",
  });
});

test("a wait's target is right on the very frame on which the scene changes", async ({ open }) => {
  const game = await open(
    pixiGame(`${SCENE}
      class Declared extends PIXI.Container { label = "Old"; }
      window.declared = level.addChild(new Declared());
      window.plan = [];
      app.ticker.add(() => plan.shift()?.());`),
    { clock: "stepped" },
  );
  for (const [source, change] of [
    [{ target: { label: "New" } }, `box("New", 0, 0, 0, 1, level)`],
    [{ target: { label: "Renamed" } }, `state.hero.label = "Renamed"`],
    [{ target: { label: "Fresh" } }, `declared.label = "Fresh"`],
    [{ target: "/World/Renamed" }, `level.label = "World"`],
    [{ target: { text: "game over" } }, `hud.title.text = "GAME OVER!"`],
    [{ target: { texture: "empty" } }, "state.hero.texture = PIXI.Texture.EMPTY"],
    [{ target: { field: "picked" } }, "level.picked = hud.title"],
    [{ target: { guid: "g-2" } }, `hud.guid = "g-2"`],
    [{ target: { label: "A", within: "/Hud" } }, `hud.addChild(level.getChildByLabel("A"))`],
    [
      { findType: "Graphics" },
      "hud.addChild(new PIXI.Container({ children: [new PIXI.Graphics()] }))",
    ],
    [
      { target: { label: "Late" } },
      `box("Late"); for (let n = 0; n < 9000; n++) box("x").destroy()`,
    ],
    [{ target: { type: "Text", nth: 0 }, member: "text", value: "  PLAY " }, "hud.title.destroy()"],
    [
      { target: { type: "Text", nth: 0 }, member: "text", value: "Display" },
      "app.stage.swapChildren(hud, level)",
    ],
  ]) {
    await game.page.evaluate(`plan.push(null, null, null, () => { ${change} })`);
    const { frame } = await game.call("editor_status");
    const condition = { member: "visible", value: true, ...source };
    const met = await game.waitFor(condition, { tolerate_missing: true, timeout_s: 1 });
    expect(met.frame, change).toBe(frame + 4);
  }
});

test("lists members with their types, values and whether they can be written", async ({ open }) => {
  const game = await open(
    pixiGame(`${SCENE}
      state.phase = 1;
      state.element = document.body;
      sameframe.registerEnum(state, "phase", { Menu: 0, Fight: 1 });
      Object.defineProperty(state, "broken", { get() { throw new Error("not yet"); } });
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
  });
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
