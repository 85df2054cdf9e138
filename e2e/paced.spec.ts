import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { attach, type Game } from "sameframe/playwright";
import { serveGame } from "./support/games.ts";
import { canvasGame } from "./support/pages.ts";
import { playAndReplay } from "./support/person.ts";
import { expect, runFrames, test } from "./support/test.ts";

/** Logs all that a game can learn of its input, with the frame and a draw from `Math.random`. */
const LOGGER = `
  state.log = [];
  let frame = 0;
  onFrame(() => frame++);
  const note = (state.note = (...what) => state.log.push([frame, performance.now(), Math.random(), ...what].join(" ")));
  const types = "keydown keypress keyup pointerdown pointermove pointerup pointerover pointerout mousedown mouseup click dblclick contextmenu wheel touchstart touchmove touchend input change focusin resize scroll pointerlockchange";
  for (const type of types.split(" ")) addEventListener(type, (e) => {
    note(type, e.target.id, e.key, e.code, e.keyCode, e.repeat, e.shiftKey, e.clientX, e.clientY, e.movementX, e.buttons, e.deltaY, e.target.value, e.target.checked, scrollY, innerWidth);
  }, true);`;

const logOf = (page: Page): Promise<string[]> => page.evaluate("state.log");
const typesIn = (log: string[]) => log.map((line) => line.split(" ")[3]);

/** Plays what was recorded on the stepped clock in a new page, and expects the same log. */
async function expectSameWhenStepped(game: Game) {
  await runFrames(game, 3);
  await game.call("editor_pause");
  const timeline = await game.call("get_input_timeline");
  const page = await game.page.context().newPage();
  const again = await attach(page, { clock: "stepped" });
  await again.goto(game.page.url());
  await again.call("play_input", { timeline });
  const log = await logOf(game.page);
  expect(await logOf(page)).toEqual(log);
  expect(await again.call("get_input_timeline")).toEqual(timeline);
  await page.close();
  return { log, timeline };
}

test("a person's paste onto the page is listed, since no replay has it", async ({ open, page }) => {
  const game = await open(canvasGame(), { clock: "paced" });
  await page.keyboard.press("ControlOrMeta+V");
  expect((await game.status()).uncontrolled).toMatchObject([
    { source: "input", detail: expect.stringContaining("paste") },
  ]);
});

test("a person's keys, mouse and wheel replay on the stepped clock", async ({ open, page }) => {
  const game = await open(`${canvasGame(LOGGER)}<div style="height: 3000px"></div>`, {
    clock: "paced",
  });
  await page.keyboard.down("Shift");
  await page.keyboard.down("KeyW");
  await page.keyboard.down("KeyW");
  await page.keyboard.up("Shift");
  await page.keyboard.up("KeyW");
  await page.mouse.move(10, 10);
  await page.mouse.down();
  await page.mouse.move(300, 200, { steps: 5 });
  await page.mouse.up();
  await page.mouse.dblclick(20, 20);
  await page.mouse.click(30, 20, { button: "right" });
  await page.mouse.wheel(0, 120);
  await game.waitFor({ expression: "scrollY === 120" });
  await page.keyboard.press("ArrowDown");
  await game.waitFor({ expression: "scrollY === 160" });
  await page.mouse.move(-5, -5);
  const { log } = await expectSameWhenStepped(game);
  expect(log.filter((line) => line.includes("keydown  W KeyW 87"))).toHaveLength(2);
  expect(typesIn(log)).toEqual(
    expect.arrayContaining(["dblclick", "contextmenu", "wheel", "scroll"]),
  );
});

test("a key of another layout arrives as it was pressed", async ({ open, page }) => {
  const game = await open(canvasGame(LOGGER), { clock: "paced" });
  const session = await page.context().newCDPSession(page);
  const key = { code: "KeyQ", key: "a", windowsVirtualKeyCode: 65 };
  await session.send("Input.dispatchKeyEvent", { type: "keyDown", text: "a", ...key });
  await session.send("Input.dispatchKeyEvent", { type: "keyUp", ...key });
  const { log } = await expectSameWhenStepped(game);
  expect(log[0]).toContain("keydown  a KeyQ 65");
  expect(typesIn(log)).toEqual(["keydown", "keypress", "keyup"]);
});

test.describe(() => {
  test.use({ hasTouch: true });
  test("a tap is one click, and replays", async ({ open, page }) => {
    const game = await open(canvasGame(LOGGER), { clock: "paced" });
    await page.touchscreen.tap(20, 30);
    const { log } = await expectSameWhenStepped(game);
    expect(typesIn(log).filter((type) => /touch|click/.test(`${type}`))).toEqual([
      "touchstart",
      "touchend",
      "click",
    ]);
  });
});

test("DOM controls work, and replay", async ({ open, page }) => {
  const form = `<input id="nick"><input id="volume" type="range" value="0"><input id="mute" type="checkbox">
    <select id="level"><option>easy<option>hard</select>`;
  const game = await open(canvasGame(LOGGER) + form, { clock: "paced" });
  await page.click("#nick");
  await page.keyboard.type("red foxx");
  await page.keyboard.press("Backspace");
  await game.waitFor({ expression: "nick.value === 'red fox'" });
  await page.keyboard.press("Control+Backspace");
  await runFrames(game, 2);
  await page.keyboard.insertText("狐");
  await runFrames(game, 2);
  await page.click("#volume");
  await page.click("#mute");
  await runFrames(game, 2);
  await page.keyboard.press("Tab");
  await runFrames(game, 2);
  await page.keyboard.press("ArrowDown");
  const { log } = await expectSameWhenStepped(game);
  const values = await page.evaluate("[nick.value, volume.value > 40, mute.checked, level.value]");
  expect(values).toEqual(["red 狐", true, true, "hard"]);
  const changed = log.filter((line) => line.includes(" change ")).map((line) => line.split(" ")[4]);
  expect(changed).toEqual(["nick", "volume", "mute", "level"]);
});

test("a password reaches the page and never the record", async ({ open, page }) => {
  const game = await open(`${canvasGame()}<input id="secret" type="password">`, { clock: "paced" });
  await page.click("#secret");
  await page.keyboard.type("qz");
  await page.evaluate("secret.type = 'text'");
  await page.keyboard.type("xj");
  await page.keyboard.insertText("vv");
  await runFrames(game, 2);
  expect(await page.inputValue("#secret")).toBe("qzxjvv");
  const { events } = await game.call("get_input_timeline");
  expect(
    events.filter(
      (event) => event.key ?? event.keyboard ?? event.control?.value ?? event.control?.selection,
    ),
  ).toEqual([]);
  expect((await game.status()).uncontrolled).toMatchObject([{ source: "input" }]);
});

test("a resize comes back on its frame", async ({ open, page }) => {
  const observer = `new ResizeObserver(() => state.note("observed", innerWidth)).observe(document.body);`;
  const game = await open(canvasGame(LOGGER + observer), { clock: "paced" });
  await page.setViewportSize({ width: 1000, height: 500 });
  await game.waitFor({ expression: "state.log.some((line) => line.includes('resize'))" });
  await page.mouse.click(900, 20);
  const { log } = await expectSameWhenStepped(game);
  expect(typesIn(log).slice(0, 3)).toEqual(["observed", "observed", "resize"]);
});

test("a click takes the real pointer, and its moves replay", async ({ open, page }) => {
  const lock = `onclick = () => context.canvas.requestPointerLock();`;
  const game = await open(canvasGame(LOGGER + lock), { clock: "paced" });
  await page.mouse.click(20, 20);
  await game.waitFor({ expression: "document.pointerLockElement !== null" });
  await page.mouse.move(50, 20, { steps: 3 });
  await runFrames(game, 2);
  await page.keyboard.press("Escape");
  await game.waitFor({ expression: "document.pointerLockElement === null" });
  const { timeline } = await expectSameWhenStepped(game);
  expect(timeline.events.some(({ dx }) => dx)).toBe(true);
});

test("a gamepad is read on each frame, and replays", async ({ open, page }) => {
  await page.addInitScript(
    "Navigator.prototype.getGamepads = () => [window.pad ?? null, null, null, null]",
  );
  const poll = `onFrame(() => {
    const [pad] = navigator.getGamepads();
    if (pad) note(pad.axes[0], pad.buttons[0].pressed);
  });`;
  const game = await open(canvasGame(LOGGER + poll), { clock: "paced" });
  await page.evaluate("pad = { axes: [0.504, 0], buttons: [{ value: 1 }] }");
  const { log } = await expectSameWhenStepped(game);
  expect(log.at(-1)).toContain("0.5 true");
});

test("input waits through a pause and its steps, and the time scale slows the game", async ({
  open,
  page,
}) => {
  const game = await open(
    canvasGame(
      `${LOGGER} onFrame((stamp) => ([state.delta, state.stamp] = [stamp - state.stamp, stamp]))`,
    ),
    { clock: "paced" },
  );
  const { frame } = await game.call("editor_pause");
  await page.keyboard.press("KeyA");
  await game.step(2);
  expect(await game.status()).toMatchObject({
    frame: frame + 2,
    playMode: "paused",
    clock: "paced",
  });
  expect(await logOf(page)).toEqual([]);
  await game.call("set_time_settings", { settings: { timeScale: 0.5 }, confirm: true });
  await game.call("editor_play");
  await runFrames(game, 2);
  expect(typesIn(await logOf(page))).toEqual(["keydown", "keypress", "keyup"]);
  expect(await game.value("state.delta")).toBeCloseTo(1000 / 120);
});

test("play at a random pace replays to the same scene, pixels and crash", async ({
  browser,
  site,
}) => {
  const url = await serveGame(site, "runner");
  const { played, replayed } = await playAndReplay(browser, url, { actions: 12 });
  expect(played.crashes).toHaveLength(1);
  expect(replayed).toEqual([played]);
});

test("a person who plays on from a seek is not left with the record's keys down", async ({
  open,
  page,
}) => {
  const game = await open(canvasGame(LOGGER), { clock: "paced" });
  await page.keyboard.down("KeyD");
  await runFrames(game, 3);
  const { frame } = await game.status();
  await page.keyboard.up("KeyD");
  await runFrames(game, 2);
  await game.step(2000);
  await game.seek(frame);
  await page.mouse.move(30, 30);
  await page.keyboard.press("KeyA");
  await game.call("editor_play");
  await runFrames(game, 2);
  const keys = (await logOf(page)).map((line) => line.split(" ").slice(3, 6).join(""));
  expect(keys).toEqual(["keydownd", "keypressd", "keyupd", "keydowna", "keypressa", "keyupa"]);
});

test("with a script tag and no Playwright, a page that waits for a click can be played", async ({
  page,
  site,
}) => {
  const runtime = await readFile(new URL("../dist/runtime.js", import.meta.url));
  site.route("/paced-runtime.js", (_, response) => response.end(runtime));
  const ready = `sameframe.holdReady((state.clicked = new Promise((resolve) => (onclick = () => resolve()))));`;
  await page.goto(
    site.page(`<script>__sameframeOptions = { clock: "paced" }</script>
      <script src="/paced-runtime.js"></script>${canvasGame(ready)}`),
  );
  await page.mouse.click(10, 10);
  await page.evaluate("state.clicked");
  const { events } = await page.evaluate("sameframe.call('get_input_timeline')");
  expect(events.map(({ action }) => action)).toEqual(["move", "down", "up"]);
});

test("leaving the window lets go of keys, and replays", async ({ open, page }) => {
  const watch = `onblur = onfocus = ({ type }) => note(type, document.hasFocus());`;
  const game = await open(`${canvasGame(LOGGER + watch)}<iframe srcdoc="<input>"></iframe>`, {
    clock: "paced",
  });
  await page.keyboard.down("KeyD");
  await page.frameLocator("iframe").locator("input").focus();
  await runFrames(game, 2);
  await page.mouse.click(10, 10);
  const { log } = await expectSameWhenStepped(game);
  expect(typesIn(log).filter((type) => /key|blur|focus/.test(`${type}`))).toEqual([
    "keydown",
    "keypress",
    "keyup",
    "blur",
    "focus",
  ]);
});
