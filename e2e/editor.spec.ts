import { readFileSync } from "node:fs";
import { attach } from "sameframe/playwright";
import { startDemo } from "./support/demo.ts";
import { expect, test } from "./support/editor.ts";
import { BLACK, decode, distance, GREEN, RED } from "./support/image.ts";
import { canvasGame, pixiGame } from "./support/pages.ts";
import { runFrames } from "./support/test.ts";

const HTML = "<img src=x onerror=window.hacked=1>";

const read = async (game, member, target) =>
  (await game.call("get_value", { member, target })).value;

test("the demo's editor plays, pauses, steps and stops the game, and is in no capture", async ({
  page,
  ui,
}, testInfo) => {
  const demo = await startDemo(testInfo.outputPath("cache"));
  await page.setViewportSize({ width: 1280, height: 720 });
  const game = await attach(page);
  await game.goto(demo.url);
  const canvas = page.locator("#game canvas");
  await expect.poll(() => canvas.boundingBox()).toEqual({ x: 0, y: 40, width: 960, height: 540 });

  await ui.button("Play").click();
  await ui.button("Pause").click();
  await expect(ui.button("Pause")).toHaveAttribute("aria-pressed", "true");
  const { frame } = await game.status();
  await ui.button("Step one frame").click();
  await expect(ui.frame).toHaveText(`${frame + 1}`);

  const screen = async (via) =>
    decode(await game.call("capture_game_view", { source: "screen", via }));
  const bare = await screen("browser");
  await ui.button("Capture the canvas").click();
  await page.getByRole("button", { name: `frame ${frame + 1} camera` }).dblclick();
  await expect(page.getByRole("dialog")).toContainText("960×540");
  expect(distance((await screen("browser")).data, bare.data)).toBe(0);
  const drawn = await screen("html2canvas");
  const points = [
    [1, 1],
    [60, 60],
    [480, 270],
    [958, 538],
  ];
  for (const [x, y] of points) expect(distance(drawn.at(x, y), bare.at(x, y))).toBeLessThan(12);
  await page.keyboard.press("Escape");

  await page.getByRole("separator").press("ArrowUp");
  await expect.poll(async () => (await page.locator(".drawer").boundingBox()).y).toBeLessThan(620);

  const health = { target: "/Level/Player", member: "Health.CurrentHealth" };
  const hud = async (value) => {
    await game.call("set_value", { ...health, value });
    const text = await page.locator(".hud-health-value").textContent();
    return [text, await page.locator(".hud-health .hud-fill").evaluate((bar) => bar.style.width)];
  };
  expect([await hud(1), await hud(999), await hud(0)], "the paused HUD shows each edit").toEqual([
    ["1", "1%"],
    ["999", "100%"],
    ["0", "0%"],
  ]);

  const title = { member: "MatchManager.Instance.State", value: "Title" };
  const ending = await game.arm(title);
  const settings = { fixedDeltaTime: 0.1 };
  await game.call("set_time_settings", { settings, confirm: true });
  await game.call("editor_step", { frames: 26 });
  expect(await ending.result(), "the match ends by itself").toMatchObject({ met: true });
  expect(await game.call("editor_status")).toMatchObject({ playMode: "stopped" });
  await ui.button("Play").click();
  await game.waitFor({ ...title, value: "Playing" }, { on_met: { pause: true } });
  await ui.button("Undo").click();
  await expect(page.getByRole("status")).toHaveText("Nothing to undo.");
  await ui.button("Stop").click();
  await expect.poll(() => read(game, title.member)).toBe("Title");
  await demo.close();
});

test("the hierarchy and the inspector edit a stepped game by keyboard, with undo", async ({
  edit,
  page,
  ui,
}) => {
  const game = await edit(
    pixiGame(`
      const level = app.stage.addChild(new PIXI.Container({ label: "Level" }));
      box(${JSON.stringify(HTML)}, 0xff0000, 0, 0, 20, level).story = "long ".repeat(200);
      level.children[0].sizes = new Map([["hero.png", 1]]);
      const crowd = app.stage.addChild(new PIXI.Container({ label: "Crowd" }));
      for (let i = 0; i < 5000; i++) crowd.addChild(new PIXI.Container({ label: "Extra" }));`),
    { clock: "stepped" },
  );
  const { frame } = await game.status();
  const hero = { label: HTML };
  const shown = async (x) => decode(await page.screenshot()).at(x, 10);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await ui.open();
  await expect(ui.item("Level")).toBeVisible();
  await page.getByRole("tree").focus();
  await press("ArrowDown", "ArrowDown", "ArrowRight");
  await expect(ui.item(HTML)).toHaveAttribute("aria-level", "3");
  await press("ArrowRight");
  await expect(ui.item(HTML)).toHaveAttribute("aria-selected", "true");

  await ui.field("x").fill("far");
  await press("Enter");
  await expect(ui.field("x")).toHaveAttribute("aria-invalid", "true");
  const refusal = ui.field("x").locator("..").getByRole("alert");
  await expect(refusal).toContainText("far");
  await ui.field("x").fill(" 50 ");
  await expect(refusal).toBeHidden();
  await press("Enter");
  await expect.poll(() => shown(60), "the edit shows though no frame runs").toEqual(RED);
  await expect(ui.field("x")).toHaveValue("50");
  await press("Control+z");
  await expect(ui.field("x")).toHaveValue("0");
  await expect.poll(() => shown(60)).toEqual(BLACK);
  await press("Control+Shift+z");
  await expect(ui.field("x")).toHaveValue("50");
  await expect(ui.field("tint")).toHaveValue("#ff0000");
  await ui.field("tint").fill("#00ff00");
  await press("Tab");
  await expect.poll(() => shown(60)).toEqual(GREEN);
  await ui.button("position").press("Enter");
  await expect(ui.field("position.x")).toHaveValue("50");
  await ui.button("sizes").press("Enter");
  await ui.field('sizes["hero.png"]').fill("2");
  await press("Enter");
  await expect.poll(() => read(game, 'sizes["hero.png"]', hero)).toBe(2);
  await ui.field("visible").press("Space");
  await expect.poll(() => read(game, "visible", hero)).toBe(false);
  await expect(ui.field("story"), "a string that was cut cannot be written back").toHaveCount(0);
  await game.call("delete_gameobject", { target: hero });
  await expect(ui.item(HTML)).toHaveCount(0);

  await page.getByRole("tree").press("End");
  await press("Enter");
  await expect(ui.item("Extra")).toHaveCount(100);
  await press("End", "Enter");
  await expect(ui.item("Show more")).toContainText("4,800 not listed");
  expect((await game.status()).frame, "the editor moves no time").toBe(frame);
  expect(await page.evaluate(() => window.hacked)).toBeUndefined();
});

test("waits are listed live, canceled, and their captures reach the gallery", async ({
  edit,
  page,
  ui,
}) => {
  const game = await edit(
    canvasGame(`state.score = 0;
      onFrame(() => {
        context.fillStyle = state.score ? "#0f0" : "#f00";
        context.fillRect(0, 0, 64, 48);
      });`),
  );
  const scored = { member: "state.score", op: "greaterThan", value: 0 };
  const inline = await game.arm(scored, { on_met: { capture: {} } });
  await game.arm(scored, { on_met: { capture: { save_path: "scored.png" } } });
  const never = await game.arm({ member: "Time.frameCount", value: -1 });
  await ui.open();
  await ui.tab("Console").press("ArrowRight");
  await expect(ui.tab("Waits")).toHaveText("Waits3");
  const row = page.getByRole("listitem").filter({ hasText: "Time.frameCount" });
  const box = await row.getByRole("button", { name: "Cancel" }).boundingBox();
  await page.mouse.click(box.x + 5, box.y + 5);
  await expect(row).toContainText("canceled");
  // The second half of a double-click, which finds the next wait's button in that place.
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  expect((await never.status()).state).toBe("canceled");

  await ui.button("state").click();
  await ui.field("state.score").fill("3");
  await page.keyboard.press("Enter");
  const { frame, capture } = await inline.result();
  await expect(ui.tab("Captures")).toHaveText("Captures2");
  await ui.tab("Captures").click();
  await expect(page.getByRole("tabpanel")).toContainText("Saved to scored.png");
  await page.getByRole("button", { name: `camera capture frame ${frame}` }).press("Enter");
  const download = page.waitForEvent("download");
  await page.getByRole("dialog").getByRole("link").press("Enter");
  const file = readFileSync(await (await download).path());
  expect(file.toString("base64")).toBe(capture.base64);
  expect(decode(file).at(1, 1)).toEqual(GREEN);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("button", { name: `camera capture frame ${frame}` })).toBeFocused();

  await ui.run(`wait_for '{"member":"state.score","value":-1}' --timeout_s 120`);
  await ui.tab("Waits").click();
  await expect(page.getByRole("listitem").first()).toContainText("pending");
  await runFramesOnScreen(ui, 40);
  await expect.poll(() => game.status()).toMatchObject({ running: "wait_for", queued: 0 });
  await ui.line.press("Control+c");
  await ui.tab("Console").click();
  await expect(ui.log).toContainText("canceled");

  const condition = { member: "state.score", value: -2 };
  const scripted = game.call("wait_for", { condition, timeout_s: 120 });
  await ui.tab("Waits").click();
  const blocking = page.getByRole("listitem").filter({ hasText: "equals -2" });
  await blocking.getByRole("button", { name: "Cancel" }).click();
  expect(await scripted).toMatchObject({ state: "canceled" });
  await expect(blocking, "a synchronous wait stays listed").toContainText("canceled");

  await ui.run(`wait_for '{"member":"state.score","value":3}' --on_met '{"capture":{}}'`);
  await expect(ui.log.getByRole("img")).toBeVisible();
  await ui.tab("Waits").click();
  await expect(
    page.getByRole("listitem").filter({ hasText: "equals 3" }).getByRole("button"),
  ).toHaveText("View");
  await expect(ui.tab("Captures")).toHaveText("Captures3");
});

/** Waits without the queue, which a synchronous wait may hold. */
async function runFramesOnScreen({ frame }, count) {
  const shown = async () => Number(await frame.textContent());
  const first = await shown();
  await expect.poll(shown).toBeGreaterThan(first + count);
}

test("the command line completes from the live catalog and remembers its lines", async ({
  edit,
  page,
  ui,
}) => {
  const game = await edit(canvasGame(`console.error(${JSON.stringify(HTML)})`));
  await ui.open();
  await ui.button("Pause").click();
  await expect(ui.log).toContainText(HTML);
  await page.evaluate(() => {
    const { z } = sameframe;
    sameframe.registerCommand({
      name: "spawn_wave",
      description: "Spawn a wave.",
      args: z.object({ count: z.int(), kind: z.enum(["Drone", "Heavy Dart"]) }),
      handler: ({ count, kind }) => `${count} x ${kind}`,
    });
  });
  const options = page.getByRole("listbox").getByRole("option");
  await ui.line.pressSequentially("SPAWN-");
  await expect(options).toHaveText(["spawn_wave Spawn a wave."]);
  await ui.line.press("Tab");
  await ui.line.pressSequentially("3 ");
  await expect(options).toHaveText([/^Drone/, /^'Heavy Dart'/, /^--kind/]);
  for (const key of ["ArrowUp", "Enter", "ArrowDown", "ArrowDown", "Enter"])
    await ui.line.press(key);
  await expect(ui.line).toHaveValue("spawn_wave 3 --kind 'Heavy Dart' ");
  await ui.line.press("Enter");
  await expect(ui.log).toContainText('"3 x Heavy Dart"');

  await ui.line.evaluate((input) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "# small\r\ncapture_game_view \\\r\n  --width 32\r\n");
    input.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  });
  await ui.line.press("Enter");
  await expect(ui.log.getByRole("img")).toHaveJSProperty("naturalWidth", 32);
  await ui.run("editor_step --frame 2");
  await expect(ui.log).toContainText('Did you mean "frames"?');
  expect(await page.evaluate(() => window.hacked)).toBeUndefined();

  await page.evaluate(`console.error("buried"); for (let n = 0; n < 150; n++) console.log(n)`);
  await expect(ui.tab("Console")).toHaveText("Console2");
  for (let round = 0; round < 5; round++) {
    await page.evaluate(`for (let n = 0; n < 100; n++) console.log("${round}:" + n)`);
    await expect(ui.log).toContainText(`${round}:99`);
  }
  await expect(ui.log).toContainText("buried");
  await ui.run("eval nope");
  const { frame } = await game.status();
  await ui.log.getByText(`command_failed on frame ${frame}`).click();
  await expect(ui.log.locator("details[open]")).toContainText("ReferenceError");
  await expect(ui.tab("Console")).toHaveText("Console3");

  await game.goto(page.url());
  await ui.line.press("ArrowUp");
  await expect(ui.line).toHaveValue("eval nope");
  await ui.line.press("ArrowUp");
  await expect(ui.line).toHaveValue("editor_step --frame 2");
  await ui.line.press("ArrowUp");
  await expect(ui.line).toHaveValue(/^capture_game_view +--width 32$/);
});

test("the floating panel leaves the game its layout and its own input alone", async ({
  edit,
  page,
  ui,
}) => {
  const game = await edit(
    canvasGame(`state.heard = [];
      for (const type of ["keydown", "keypress", "keyup"]) {
        addEventListener(type, (event) => {
          if (event.key !== "Control") state.heard.push(type + " " + event.key);
          event.preventDefault();
        }, true);
      }
      addEventListener("pointerdown", (event) => {
        state.heard.push("pointerdown");
        event.preventDefault();
      });`),
  );
  const layout = () =>
    page.evaluate(() => [
      document.body.getBoundingClientRect().toJSON(),
      document.body.lastElementChild.localName,
      document.documentElement.scrollHeight,
    ]);
  const before = await layout();
  await page.keyboard.down("w");
  await ui.button("Open the sameframe editor").click();
  await page.keyboard.up("w");
  await page.keyboard.type("undo");
  await expect(ui.line).toHaveValue("undo");
  expect(await layout()).toEqual(before);
  await game.call("simulate_key", { key: "s" });
  await page.locator("canvas").click();
  await page.keyboard.press("d");
  await runFrames(game, 1);
  expect(await read(game, "state.heard")).toEqual([
    ...["keydown w", "keyup w", "keydown s", "keyup s"],
    ...["pointerdown", "keydown d", "keyup d"],
  ]);
  await ui.button("Collapse the editor").press("Enter");
  await expect(ui.line).toBeHidden();
  await expect(ui.button("Open the sameframe editor")).toBeFocused();
});

test("a click picks an object unheard by the game, and gives its outline, row and locator", async ({
  context,
  edit,
  page,
  ui,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const game = await edit(
    pixiGame(`state.heard = [];
      for (const type of ["pointerdown", "pointerup", "pointermove", "mousedown", "click", "keydown"])
        addEventListener(type, () => state.heard.push(type), true);
      for (const [name, x] of [["Left", 0], ["Right", 40]]) {
        const side = app.stage.addChild(new PIXI.Container({ label: name }));
        for (let i = 0; i < 150; i++) side.addChild(new PIXI.Container());
        box("Floor", 0x00ff00, x, 20, 30, side);
        box("Hero", 0xff0000, x, 20, 20, side);
      }`),
    { clock: "stepped" },
  );
  const screen = async () => decode(await game.capture({ source: "screen", via: "browser" })).data;
  const bare = await screen();
  await page.keyboard.press("F4");
  await page.mouse.move(50, 30);
  await expect(page.locator(".outline.hovered")).toHaveText("Hero");
  await page.mouse.click(50, 30);
  const locator = ui.field("Locator");
  await expect(locator).toHaveText('game.getByLabel("Right").getByLabel("Hero")');
  await expect(ui.item("Hero")).toHaveAttribute("aria-selected", "true");
  await expect(ui.item("Hero")).toBeInViewport();
  const outline = () => page.locator(".outline.selected").boundingBox();
  await expect.poll(outline).toEqual({ x: 40, y: 20, width: 20, height: 20 });
  await game.step();
  expect(await game.value("state.heard")).toEqual([]);
  expect(distance(await screen(), bare), "no capture has the outline").toBe(0);

  await ui.button("Floor").click();
  await expect(locator).toContainText('"Floor"');
  await ui.button("Copy the locator").click();
  await expect(page.getByRole("status")).toHaveText("Copied the locator.");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(await locator.innerText());

  await ui.field("Search the scene").fill(" hER");
  await expect(page.getByRole("treeitem")).toHaveText(["Hero/Left", "Hero/Right"]);
  await page.keyboard.press("Enter");
  await expect(locator).toHaveText('game.getByLabel("Left").getByLabel("Hero")');
  await ui.tab("Waits").click();
  await game.reload();
  await expect.poll(outline, "the selection outlives a reload").toMatchObject({ x: 0, y: 20 });
  await expect(ui.tab("Waits")).toHaveAttribute("aria-selected", "true");
});

test("after Pause the keys are the game's, and a wait that holds the queue can be canceled", async ({
  edit,
  page,
  ui,
}) => {
  const game = await edit(
    canvasGame(`state.heard = [];
      addEventListener("keydown", ({ code }) => state.heard.push(code), true);`),
  );
  await ui.button("Open the sameframe editor").click();
  const mode = async () => (await game.status()).playMode;
  for (const next of ["paused", "playing"]) {
    await ui.button("Pause").click();
    await expect.poll(mode).toBe(next);
  }
  await page.keyboard.press("Space");
  await page.keyboard.press("F8");
  await expect.poll(mode).toBe("paused");
  const { frame } = await game.status();
  await page.keyboard.press("F9");
  await expect(ui.frame).toHaveText(`${frame + 1}`);
  await page.keyboard.press("F8");
  await expect.poll(mode).toBe("playing");
  expect(await game.value("state.heard")).toEqual(["Space"]);

  const never = { member: "Time.frameCount", value: -1 };
  const armed = await game.arm(never);
  const blocking = game.call("wait_for", { condition: never, timeout_s: 120 });
  await ui.button("Cancel wait").click();
  expect(await blocking).toMatchObject({ state: "canceled" });
  expect((await armed.status()).state).toBe("pending");

  await ui.run("help");
  await expect(ui.log.getByText("editor_step")).toHaveText(/\n +editor_step +Run/, {
    useInnerText: true,
  });
  await ui.run("editor_status");
  await page.evaluate(() => localStorage.setItem("sameframe.editor.history", '["help", "undo"]'));
  await ui.run("redo");
  for (const line of ["redo", "undo", "editor_status"]) {
    await ui.line.press("ArrowUp");
    await expect(ui.line, "another tab's lines are kept").toHaveValue(line);
  }
});
