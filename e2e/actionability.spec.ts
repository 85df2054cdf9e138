import { read, takeLog } from "./support/input.ts";
import { pixiGame } from "./support/pages.ts";
import { expect, test } from "./support/test.ts";

const BUTTONS = `
  state.log = [];
  window.tappable = (object, name = object.label) => {
    object.eventMode = "static";
    return object.on("pointertap", () => state.log.push(name));
  };
  window.group = (label, x = 0, y = 0) => app.stage.addChild(new PIXI.Container({ label, x, y }));
  window.caption = (text, parent) =>
    parent.addChild(new PIXI.Text({ text, style: { fontSize: 12, fill: "white" } }));`;

const briefly = { timeout_s: 0.1 };

function failing(check: string, reason: RegExp) {
  return {
    errorCode: "not_actionable",
    details: { check },
    message: expect.stringMatching(reason),
  };
}

test.describe("at pixel ratio 2", () => {
  test.use({ deviceScaleFactor: 2 });

  test("a rotated button on a scaled canvas gets one tap, and covers are named", async ({
    open,
    page,
  }) => {
    const script = `${BUTTONS}
      app.canvas.style.cssText += "width: 300px; height: 150px; margin: 2000px 0 0 30px";
      Object.assign(tappable(box("Blade", 0xff0000, 60, 10)), { width: 90, height: 6, angle: 45 });`;
    const html = `<dialog id="settings">Settings</dialog>`;
    const game = await open(pixiGame(script, { init: { resolution: 2 }, html }), {
      clock: "stepped",
    });
    const blade = game.getByLabel("Blade");

    const { x, y, target } = await blade.click();
    expect(await takeLog(page)).toEqual(["Blade"]);
    expect([Math.round(x), Math.round(y), target?.label]).toEqual([135, 66, "Blade"]);

    await page.evaluate(`void tappable(box("Veil", 0, 0, 0, 200))`);
    await expect(blade.click(briefly)).rejects.toMatchObject(
      failing("hittable", /covered by Sprite \d+ \/Veil/),
    );

    await page.evaluate(`app.stage.getChildByLabel("Veil").destroy(); settings.showModal()`);
    await expect(blade.click(briefly)).rejects.toMatchObject(
      failing("hittable", /covered by the DOM element <dialog#settings> "Settings"/),
    );
    await game.call("simulate_key", { key: "Escape" });
    await blade.click({ pointer_type: "touch" });
    expect(await takeLog(page)).toEqual(["Blade"]);
  });
});

for (const clock of ["stepped", "realtime"] as const) {
  test(`a click waits until a sliding button is on screen, still and hittable: ${clock}`, async ({
    open,
    page,
  }) => {
    const game = await open(pixiGame(BUTTONS), { clock });
    await game.call("editor_pause");
    await page.evaluate(`{
      let age = 0, button;
      app.ticker.add(() => {
        if (++age === 3) button = box("Start", 0xff0000, -60, 40);
        if (button) button.x = Math.min(90, button.x + 10);
        if (age === 25) tappable(button).on("pointerdown", () => (state.pressedAt = [age, button.x]));
      });
    }`);
    await game.call("editor_play");
    expect(await game.getByLabel("Start").click()).toMatchObject({ x: 100, y: 50 });
    expect(await read(game, "state.pressedAt")).toEqual([27, 90]);
    expect(await takeLog(page)).toEqual(["Start"]);
  });
}

test("a failure says which check did not hold, and nothing is pressed", async ({ open, page }) => {
  const script = `${BUTTONS}
    tappable(box("Faint", 0xffffff)).alpha = 0.01;
    const menu = Object.assign(group("Menu"), { visible: false });
    tappable(box("Buried", 0xffffff, 0, 0, 20, menu));
    tappable(box("Away", 0xffffff, 500, 0));
    tappable(box("Clipped", 0xffffff, 30, 0)).mask = box("Window", 0xffffff, 30, 70);
    box("Inert", 0xffffff, 60, 0);
    const restless = tappable(box("Restless", 0xffffff, 90, 0));
    app.ticker.add(() => (restless.y = 3 - restless.y));
    const locked = Object.assign(group("Locked", 120, 0), { interactiveChildren: false });
    tappable(box("Shut", 0xffffff, 0, 0, 20, locked));
    caption("Covered", group("Sign", 0, 40));
    tappable(box("Card", 0xffffff, 0, 35, 60, app.stage.getChildByLabel("Sign").parent));
    for (const x of [150, 175]) tappable(box("Twin", 0xffffff, x, 0), "Twin at " + x);`;
  const game = await open(pixiGame(script), { clock: "stepped" });
  const cases = [
    [{ label: "Faint" }, "visible", /alpha is 0.01, below 0.1/],
    [{ label: "Buried" }, "visible", /ancestor Container \d+ \/Menu.* is hidden/],
    [{ label: "Away" }, "on_screen", /at \(510, 10\), off the 200x100 canvas/],
    [{ label: "Clipped" }, "on_screen", /mask/],
    [{ label: "Inert" }, "hittable", /takes no pointer events/],
    [{ label: "Restless" }, "still", /moved 3 px/],
    [{ label: "Shut" }, "hittable", /interactiveChildren/],
    [{ text: "Covered" }, "hittable", /covered by Sprite \d+ \/Card/],
  ] as const;
  for (const [target, check, reason] of cases) {
    await expect(game.locator(target).click(briefly)).rejects.toMatchObject(failing(check, reason));
  }
  await expect(game.getByLabel("Twim").click(briefly)).rejects.toThrow(
    /0.1 s \(6 frames\).*not found.*"Twin"/,
  );

  const { frame } = await game.call("editor_status");
  const events = [
    { frame: 0, target: { label: "Card" } },
    { frame: 9, target: { label: "Twin" } },
  ];
  expect(await game.exec("play_input", { timeline: { version: 1, events } })).toMatchObject({
    errorCode: "ambiguous_target",
    details: { entry: "events[1]", candidates: [{ label: "Twin" }, { label: "Twin" }] },
  });
  expect(await game.call("editor_status")).toMatchObject({ frame });
  expect(await takeLog(page)).toEqual([]);

  await game.getByLabel("Twin").last().click({ timeout_s: 0 });
  await game.getByLabel("Restless").click({ force: true });
  await game.getByLabel("Inert").hover();
  expect(await takeLog(page)).toEqual(["Twin at 175", "Restless"]);

  for (const pointer_type of ["mouse", "touch"]) {
    const events = [
      { frame: 0, target: { label: "Card" }, action: "down", pointer_type },
      { frame: 1, target: { label: "Nothing" }, timeout_s: 0 },
    ];
    expect(await game.exec("play_input", { timeline: { version: 1, events } })).toMatchObject({
      details: { entry: "events[1]" },
    });
  }
  expect(await takeLog(page)).toEqual([]);

  await page.evaluate(`{
    const panel = tappable(group("Panel", 100, 50));
    box("Back", 0xffffff, 0, 0, 45, panel);
    caption("Buy", (window.buy = tappable(panel.addChild(new PIXI.Container()), "Buy")));
    buy.eventMode = "none";
  }`);
  await expect(game.getByText("Buy").click(briefly)).rejects.toMatchObject(
    failing("hittable", /listens for presses but is not interactive.*\/Panel/),
  );
  await page.evaluate(`buy.eventMode = "static"`);
  await game.getByText("Buy").click();
  expect(await takeLog(page)).toEqual(["Buy", "Panel"]);

  // Pixi takes a border for part of the picture, so its idea of a point is not where that is drawn.
  await page.evaluate(
    `app.canvas.style.borderLeft = "18px solid"; void tappable(box("Edge", 0, 10, 0, 12))`,
  );
  await expect(game.getByLabel("Edge").click(briefly)).rejects.toMatchObject({
    details: { check: "hittable" },
  });
});

test("buttons are hit however a game builds them", async ({ open, page }) => {
  const script = `${BUTTONS}
    caption("Parent", tappable(group("parent")));
    const [over, under] = [group("over", 50), group("under", 100)];
    caption("Over", over);
    tappable(box("area over", 0xffffff, 0, 0, 30, over)).alpha = 0;
    tappable(box("face under", 0x0000ff, 0, 0, 40, under));
    caption("Under", under);
    tappable(group("bare", 150)).hitArea = new PIXI.Circle(10, 10, 10);
    const ring = new PIXI.Graphics({ label: "ring", x: 20, y: 70 }).circle(0, 0, 16).stroke({ width: 8 });
    tappable(app.stage.addChild(ring));
    tappable(box("edge", 0xffffff, 192, 60));
    const pulse = tappable(box("pulse", 0xffffff, 70, 70));
    pulse.anchor.set(0.5);
    app.ticker.add(() => (pulse.width = 44 - pulse.width));
    tappable(box("behind glass", 0xffffff, 110, 60));
    const list = group("list", 150, 60);
    list.mask = box("opening", 0xffffff, 152, 62, 3);
    tappable(box("scrolled", 0xffffff, 0, 0, 35, list));
    box("glass", 0xffffff, 100, 50, 40);`;
  const game = await open(pixiGame(script), { clock: "stepped" });
  const labels = ["area over", "bare", "ring", "edge", "pulse", "behind glass", "scrolled"];

  for (const text of ["Parent", "Over", "Under"]) await game.getByText(text).click(briefly);
  for (const label of labels) await game.getByLabel(label).click(briefly);
  expect(await takeLog(page)).toEqual(["parent", "area over", "face under", ...labels]);
});

test("locators nest, count, read, wait, drag and capture", async ({ open, page }) => {
  const script = `${BUTTONS}
    for (const [index, name] of ["Left", "Right"].entries()) {
      const panel = group(name, index * 100);
      panel.icon = tappable(box("Icon", 0x00ff00, 10, 10, 20, panel), name);
      caption("Buy", panel).y = 50;
    }
    const icon = app.stage.children[0].icon;
    icon.on("pointerdown", () => icon.on("globalpointermove", ({ global }) => state.log.push(global.x)));
    icon.on("pointerupoutside", () => (icon.removeAllListeners().visible = false));`;
  const game = await open(pixiGame(script), { clock: "stepped" });
  const [left, right] = ["/Left", "/Right"].map((path) => game.locator(path).getByField("icon"));

  expect(`${game.getByLabel("Right").getByType("Text").first()}`).toBe(
    'getByLabel("Right").getByType("Text").nth(0)',
  );
  expect(await game.getByText("buy").count()).toBe(2);
  expect(await game.getByLabel("Right").getByText("buy").count()).toBe(1);
  expect(await game.getByTexture("none").count()).toBe(0);
  expect(await game.getByText("Buy").nth(1).value("parent.x")).toBe(100);
  await expect(game.getByText("Buy").value("x")).rejects.toMatchObject({
    errorCode: "ambiguous_target",
  });
  expect(await right.capture()).toMatchObject({ width: 20, height: 20 });
  expect(await right.waitFor({ state: "clickable" })).toMatchObject({ met: true });

  const { frame, endFrame } = await left.drag(right, { frames: 4 });
  expect(await takeLog(page)).toEqual([45, 70, 95, 120]);
  expect(endFrame).toBe(frame + 5);
  await left.waitFor({ state: "hidden" });
  await expect(left.waitFor(briefly)).rejects.toMatchObject({ errorCode: "wait_timed_out" });
  await page.evaluate(`sameframe.getByLabel("Right").getByType("Sprite").click()`);
  expect(await takeLog(page)).toEqual(["Right"]);
});

test("a text that only the DOM shows is visible on the frame that shows it, and not hidden", async ({
  open,
}) => {
  const game = await open(
    pixiGame(
      `state.frame = 0;
      app.ticker.add(() => { banner.hidden = ++state.frame < 10; });`,
      { html: `<div><p id="banner" hidden> You <b>win</b></p></div><p>Can you win?</p>` },
    ),
    { clock: "stepped" },
  );
  const target = { text: "you win" };
  const shown = await game.waitFor({ target, is: "visible" }, { report: ["state.frame"] });
  expect(shown.report).toEqual({ "state.frame": 10 });
  await expect(game.waitFor({ target, is: "hidden" }, { timeout_frames: 2 })).rejects.toMatchObject(
    {
      errorCode: "wait_timed_out",
    },
  );
});
