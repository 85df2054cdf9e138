import { expect } from "sameframe/playwright";
import { takeLog } from "./support/input.ts";
import { pixiGame } from "./support/pages.ts";
import { test } from "./support/test.ts";

const briefly = { timeout_s: 0.05 };

const BOARD = `
  state.log = [];
  const board = app.stage.addChild(new PIXI.Container({ label: "Board", x: 10, y: 20 }));
  for (const [row, column] of [[0, 0], [0, 1], [1, 0], [1, 1]]) {
    const gem = box("Gem", 0xff0000, column * 30, row * 30, 20, board);
    Object.assign(gem, { row, cell: { column }, _secret: 7, eventMode: "static" });
    for (const type of ["pointerdown", "pointerup", "pointerupoutside"])
      gem.on(type, ({ global, pointerType }) => state.log.push([type, Math.round(global.x), Math.round(global.y), pointerType].join(" ")));
  }
  board._first = board.children[0];
  box("Lid", 0, 55, 20, 5).eventMode = "static";
  box("Ghost", 0).visible = false;
  app.stage.addChild(new PIXI.Text({ text: "Score: 120", x: 100, style: { fontSize: 12 } }));
  app.stage.addChild(new PIXI.Container({ label: "Area", x: 150, y: 60, eventMode: "static", hitArea: new PIXI.Rectangle(0, 0, 30, 10) }));
  window.later = (frames, change) => app.ticker.add(() => --frames === 0 && change());`;

test("locators measure, read, count and press at a place", async ({ open, page }) => {
  const html = `<p>Beat Score: 500 to win</p><button id="quit">Quit 2</button>`;
  const game = await open(pixiGame(BOARD, { html }), { clock: "stepped" });
  const gem = (row, column) =>
    game.locator({ label: "Gem", where: { row, "cell.column": column } });

  await test.step("patterns go over the wire, and a text with slashes stays a text", async () => {
    expect(await game.getByText(/^score: \d+$/gi).value("text")).toBe("Score: 120");
    expect(await game.getByText("/Score/").count()).toBe(0);
    expect(await game.getByText("Score", { exact: true }).count()).toBe(0);
    expect(await game.locator({ where: { label: /^G/, row: 1 } }).count()).toBe(2);
    const line = `find_gameobjects '{"label": {"pattern": "^(gem|lid)$", "flags": "i"}}'`;
    expect((await game.exec(line)).result.total).toBe(5);
    await expect(game.locator({ text: { pattern: "(" } }).count()).rejects.toThrow(
      /text: Invalid regular expression/,
    );
    expect(`${game.getByText(/^a/i).parent().getByText("b", { exact: true })}`).toBe(
      'getByText(/^a/i).parent().getByText("b", { exact: true })',
    );
  });

  await test.step("beside an engine, a pattern takes only a whole text of the DOM", async () => {
    expect(await game.getByText(/Score: 5/).count()).toBe(0);
    expect(await game.getByText(/Quit \d/).evaluate((element) => element.id)).toBe("quit");
  });

  await test.step("boxes are in pointer coordinates", async () => {
    expect(await gem(1, 1).boundingBox()).toEqual({ x: 40, y: 50, width: 20, height: 20 });
    expect(await game.getByLabel("Gem").parent().boundingBox()).toEqual({
      x: 10,
      y: 20,
      width: 50,
      height: 50,
    });
    expect(await game.getByLabel("Area").boundingBox()).toEqual({
      x: 150,
      y: 60,
      width: 30,
      height: 10,
    });
    expect(await game.getByLabel("Ghost").boundingBox()).toBeNull();
    await expect(game.getByLabel("Gem").boundingBox()).rejects.toMatchObject({
      errorCode: "ambiguous_target",
    });
    const [found] = (await game.call("find_gameobjects", { target: { label: "Lid" } })).objects;
    expect(await game.locator(found).boundingBox()).toEqual(found.box);
  });

  await test.step("evaluate gets the object and a copy of its argument", async () => {
    const argument = { far: Infinity, text: '"`\\\u2028', list: [undefined, new Date(5)] };
    const read = async (object, { far, text, list }) => [
      object.row,
      far > 1e308,
      text,
      list[0] === undefined,
      +list[1],
    ];
    expect(await gem(1, 0).evaluate(read, argument)).toEqual([1, true, argument.text, true, 5]);
    await expect(gem(1, 0).evaluate(() => 0, new Map())).rejects.toThrow("plain objects");
    await page.evaluate(`void later(3, () => box("Late", 0, 180))`);
    expect(await game.getByLabel("Late").evaluate(({ x }) => x)).toBe(180);
    await expect(game.getByLabel("Never").boundingBox(briefly)).rejects.toThrow(/No live object/);
  });

  await test.step("a position is the one point that is tried", async () => {
    await gem(0, 0).click({ position: { x: 0, y: 0 } });
    await gem(1, 1).tap({ position: { x: 15, y: 5 } });
    await gem(1, 0).dragBy({ x: 100, y: -5 });
    await gem(0, 0).drag(gem(1, 0), { position: { x: 2, y: 3 }, to_position: { x: 4, y: 5 } });
    expect(await takeLog(page)).toEqual([
      ...["pointerdown 10 20 mouse", "pointerup 10 20 mouse"],
      ...["pointerdown 55 55 touch", "pointerup 55 55 touch"],
      ...["pointerdown 20 60 mouse", "pointerupoutside 120 55 mouse"],
      ...["pointerdown 12 23 mouse", "pointerup 14 55 mouse", "pointerupoutside 14 55 mouse"],
    ]);
    expect(await gem(0, 1).hover({ position: { x: 1, y: 19 } })).toMatchObject({ x: 41, y: 39 });
    const covered = gem(0, 1).click({ position: { x: 18, y: 2 }, ...briefly });
    await expect(covered).rejects.toThrow(/covered by.*Lid/);
    await expect(gem(0, 0).dragBy({ x: -500 })).rejects.toMatchObject({ errorCode: "off_canvas" });
  });

  await test.step("toHaveCount moves game time, and takes nothing unread for a count", async () => {
    const gems = game.getByLabel("Gem");
    await page.evaluate(`void later(5, () => box("Gem", 0))`);
    await expect(gems).toHaveCount(5);
    await expect(gems).not.toHaveCount(4);
    await expect(async () => await expect(gems).toHaveCount(9, { timeout: 50 })).rejects.toThrow(
      /last value was 5/,
    );
    await expect(page.locator("button")).toHaveCount(1);
    await page.evaluate(
      `void document.body.appendChild(document.createElement("canvas")).getContext("webgl2").clear(16384)`,
    );
    const unread = { errorCode: "unsupported" };
    await expect(game.waitFor({ target: { label: "Gem" }, count: 5 })).rejects.toMatchObject(
      unread,
    );
    await expect(async () => await expect(gems).toHaveCount(5)).rejects.toThrow(/Cannot tell/);
    await expect(async () => await expect(gems).not.toHaveCount(4)).rejects.toThrow(/Cannot tell/);
  });

  await test.step("private names are refused, with the option that allows them", async () => {
    await expect(gem(0, 0).value("_secret")).rejects.toThrow("privateMembers");
    await expect(game.getByField("_first").count()).rejects.toThrow("privateMembers");
    await expect(game.locator({ where: { _secret: 7 } }).count()).rejects.toThrow("privateMembers");
  });
});

const MENU = `
  state.log = [];
  const image = (label, x, y, size, parent) => {
    const texture = new PIXI.Texture({ source: PIXI.Texture.WHITE.source, label });
    return parent.addChild(new PIXI.Sprite({ texture, x, y, width: size, height: size }));
  };
  const press = (name, object) => object.on("pointertap", () => state.log.push(name)).eventMode = "static";
  const button = (name, x, parent, ...parts) => {
    const whole = parent.addChild(new PIXI.Container({ x }));
    for (const part of [["panel", 0, 0, 30], ...parts]) image(...part, whole);
    press(name, whole);
    return whole;
  };
  const caption = (text, x, y, parent) => parent.addChild(new PIXI.Text({ text, x, y, style: { fontSize: 10 } }));
  const [menu, hidden] = [true, false].map((visible) => app.stage.addChild(new PIXI.Container({ visible })));
  button("gear", 0, menu, ["gloss", 1, 1, 28], ["gear", 8, 8, 14], ["badge", 24, 0, 6]);
  menu._ok = button("ok", 40, menu);
  menu._ok._presses = 0;
  for (const parent of [menu._ok, hidden]) caption("OK", 5, 5, parent);
  for (const parent of [hidden, menu]) button("mute", 80, parent, ["mute", 8, 8, 14]);
  press("flat", image("panel", 120, 0, 30, menu));
  caption("Go", 125, 5, menu);
  caption("Title", 0, 60, menu);`;

test("a description names buttons by icon or caption, with targets that press them", async ({
  open,
  page,
}) => {
  const game = await open(pixiGame(MENU), { clock: "stepped", privateMembers: true });
  const { pressable, texts } = await game.call("describe_scene");
  expect(pressable).toMatchObject([
    { texture: "gear", target: { texture: "gear" } },
    { text: "OK", target: { field: "_ok" } },
    { texture: "mute", target: { texture: "mute", nth: 0 } },
    { text: "Go", target: { text: "Go" } },
  ]);
  expect(texts).toMatchObject([{ text: "Title" }]);
  for (const { target } of pressable) await game.locator(target).click();
  expect(await takeLog(page)).toEqual(["gear", "ok", "mute", "flat"]);

  const ok = game.getByField("_ok");
  await game.call("set_value", { target: ok.target, member: "_presses", value: 3 });
  await expect(ok).toHaveValue("_presses", 3);
  const { members } = await game.call("list_members", { target: ok.target });
  expect(members.filter(({ name }) => name.startsWith("_")).map(({ name }) => name)).toEqual([
    "_presses",
  ]);
  for (const member of ["__proto__", "constructor.name", "_events.prototype"])
    await expect(ok.value(member)).rejects.toMatchObject({ errorCode: "invalid_member" });
  const value = JSON.parse('{"__proto__": {"x": 1}}');
  await game.exec("set_value", { member: "state", value });
  expect(await page.evaluate(`"x" in state`), "no prototype is written").toBe(false);
});
