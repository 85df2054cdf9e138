import { writeFile } from "node:fs/promises";
import { entriesOf, recordingText } from "sameframe/client";
import { attach } from "sameframe/playwright";
import { counterGame } from "./support/counter-game.ts";
import { canvasGame, pixiGame } from "./support/pages.ts";
import { expect, test } from "./support/test.ts";

const stepped = { clock: "stepped" } as const;
const stateOf = (game) => game.page.evaluate(() => JSON.stringify(window.state));
const frameOf = async (game) => (await game.status()).frame;

test("a run with input, commands, storage and a reload replays in another browser", async ({
  open,
  browser,
}, testInfo) => {
  const game = await open(counterGame(), { ...stepped, seed: 7, date: "2030-05-01 10:00Z" });
  await game.click({ x: 5, y: 5 });
  await game.step(100);
  await game.reload();
  await game.call("set_value", { member: "state.bonus", value: 2 });
  await game.press("KeyD", { frames: 70 });
  await game.call("mark_frame", { name: "walked" });
  await game.click({ x: 9, y: 5 });
  await game.call("set_value", { member: "state.bonus", value: 5 });
  const recording = await game.recording();
  const file = testInfo.outputPath("run.json");
  await writeFile(file, recordingText(recording));

  const page = await browser.newPage({ viewport: { width: 300, height: 200 } });
  const other = await attach(page, { seed: 99 });
  expect(await other.replay(file)).toEqual({ load: 1, frame: await frameOf(game) });
  expect(await stateOf(other)).toBe(await stateOf(game));
  expect(await other.value("state")).toMatchObject({ x: 210, loads: 2, bonus: 5 });
  expect(page.viewportSize()).toEqual(game.page.viewportSize());
  expect((await other.capture()).base64).toBe((await game.capture()).base64);
  expect(await other.recording()).toEqual(recording);
  await page.close();
});

test("seek goes back and forward, and new input drops what lay ahead", async ({ open }) => {
  const game = await open(counterGame(), stepped);
  await game.press("KeyD", { frames: 20 });
  const [early, earlyFrame] = [await stateOf(game), await frameOf(game)];
  await game.click({ x: 5, y: 5 });
  await game.press("KeyD", { frames: 100 });
  const [late, lateFrame] = [await stateOf(game), await frameOf(game)];

  expect(await game.seek(earlyFrame)).toEqual({ frame: earlyFrame, load: 0 });
  expect(await stateOf(game)).toBe(early);
  expect((await game.recording()).loads[0].end).toBe(earlyFrame);
  expect((await game.recording({ future: true })).loads[0].end).toBe(lateFrame);
  await game.step(10);
  await game.seek(lateFrame);
  expect(await stateOf(game)).toBe(late);

  await game.seek(earlyFrame);
  await game.press("KeyA");
  await game.seek(lateFrame);
  expect(await game.value("state")).toMatchObject({ x: 20, clicks: [] });
  expect((await game.seek(0)).frame).toBe(1);
});

test("a changed game diverges at the next checkpoint, unless the check is off", async ({
  open,
  site,
}) => {
  const game = await open(counterGame(), stepped);
  await game.press("KeyD", { frames: 200 });
  const recording = await game.recording();
  const after = (change) => site.page(counterGame(`onFrame(() => state.x === 70 && ${change})`));
  for (const url of [after("Math.random()"), after("state.x++")]) {
    await expect(game.replay(recording, { url })).rejects.toMatchObject({
      errorCode: "diverged",
      details: { frame: 120, load: 0, agreedOnFrame: 60 },
    });
  }
  const { frame } = await game.replay(recording, { url: after("state.x++"), check: false });
  expect([frame, await game.value("state.x")]).toEqual([recording.loads[0].end, 201]);
});

test("a game of shapes alone, or of the DOM alone, diverges too", async ({ open, site }) => {
  const shapes = (speed) =>
    canvasGame(`let x = 0; onFrame(() => {
      context.clearRect(0, 0, 64, 48);
      context.beginPath();
      context.arc((x += ${speed}), 9, 4, 0, 7);
      context.fill();
    })`);
  const page = (speed) =>
    `<p class="at-0">Tile</p><script>let x = 0;
    setInterval(() => (document.querySelector("p").className = "at-" + (x += ${speed})), 100)</script>`;
  const game = await open(shapes(1), stepped);
  for (const build of [shapes, page]) {
    await game.goto(site.page(build(1)));
    await game.step(70);
    const recording = await game.recording();
    await game.replay(recording);
    await expect(game.replay(recording, { url: site.page(build(2)) })).rejects.toMatchObject({
      errorCode: "diverged",
      details: { frame: 10 },
    });
  }
});

test("a replay says that real input on the stepped clock is missing", async ({ open, page }) => {
  const game = await open(counterGame(), stepped);
  await page.keyboard.down("KeyD");
  await game.step(20);
  await expect(game.replay(await game.recording())).rejects.toThrow(/left its.*page\.keyboard/);
});

test("eval keeps what lies ahead, and a checkpoint tells if it changed the game", async ({
  open,
}) => {
  const game = await open(counterGame(), stepped);
  await game.press("KeyD", { frames: 100 });
  const end = await frameOf(game);
  await game.seek(20);
  expect(await game.call("eval", { code: "state.seen = state.x" })).toBe(19);
  await game.seek(70);
  await game.seek(30);
  await game.seek(end);
  expect(await game.value("state")).toMatchObject({ x: 100, seen: 19 });

  await game.seek(20);
  await game.call("eval", { code: "state.bonus = 1" });
  await expect(game.seek(end)).rejects.toThrow(/by frame 30\..*An eval ran after frame 20/);
});

test("what the game saves is kept when play goes on from a seek, and not when it is replayed", async ({
  open,
  page,
}) => {
  const saving = `addEventListener("keydown", ({ code }) => localStorage.setItem("last", code))`;
  const game = await open(counterGame(saving), stepped);
  const other = await page.context().newPage();
  await other.goto(new URL("/pixi.js", page.url()).href);
  const saved = () => other.evaluate("localStorage.last");
  await game.press("KeyA", { frames: 5 });
  await game.press("KeyB", { frames: 5 });
  await game.seek(4);
  await game.press("KeyC");
  await expect.poll(saved).toBe("KeyC");

  await game.replay(await game.recording());
  await game.press("KeyE");
  await game.seek(3);
  await game.press("KeyF");
  await game.goto(page.url());
  expect(await page.evaluate("localStorage.last")).toBe("KeyC");
});

test("the game's own navigation and its crash come back on their frames", async ({ open }) => {
  const game = await open(
    counterGame(`addEventListener("keydown", ({ code }) => {
      if (code === "KeyN") location.href = "?level=2";
      if (code === "KeyC") setTimeout(() => { throw new Error("boom " + location.search) }, 500);
    })`),
    stepped,
  );
  await game.step(50);
  await Promise.all([game.page.waitForURL(/level/), game.exec("simulate_key", { key: "KeyN" })]);
  await game.ready();
  await game.press("KeyC");
  await game.step(60);
  const [recording, state] = [await game.recording(), await stateOf(game)];
  const errorsIn = (run) => entriesOf(run).filter((entry) => "error" in entry);
  expect(errorsIn(recording)).toMatchObject([{ frame: 31, error: { message: /boom .level=2/ } }]);

  await game.replay(recording, { load: 0 });
  expect(game.page.url()).not.toContain("level");
  await game.seek(30, { load: 1 });
  expect(errorsIn(await game.recording())).toEqual([]);
  await game.seek(recording.loads[1].end);
  expect(errorsIn(await game.recording())).toEqual(errorsIn(recording));
  expect(await stateOf(game)).toBe(state);
});

test("edits by id, batches, undo and play mode replay in a scene", async ({ open }) => {
  const game = await open(
    pixiGame(`
      const hero = box("Hero", 0xff0000);
      sameframe.registerPlayHooks({ play: () => box("Foe", 0x00ff00, 50), stop() {} });
      sameframe.registerCommand({ name: "shove", description: "Shove", handler: () => { hero.y += 7 } });`),
    stepped,
  );
  await game.call("editor_play");
  await game.step(5);
  await game.call("capture_scene_view");
  const { instanceId } = await game.call("create_gameobject", { label: "Group" });
  await game.call("set_parent", { target: { label: "Foe" }, parent: instanceId });
  await game.call("batch", {
    operations: [
      { id: "hero", command: "get_value", params: { target: "/Group/Foe", member: "x" } },
      { command: "set_value", params: { target: instanceId, member: "x", value: "$hero.value" } },
    ],
  });
  await game.call("delete_gameobject", { target: "/Hero" });
  await game.call("undo");
  await game.call("shove");
  await game.step(70);
  const picture = (await game.capture()).base64;
  await game.replay(await game.recording());
  expect(await game.value("x", { target: "/Group" })).toBe(50);
  expect((await game.capture()).base64).toBe(picture);
});

test("an hour of mouse play reaches the page, though it is far over a request's size", async ({
  open,
}) => {
  const game = await open(counterGame(), stepped);
  const place = (frame, turn) => Math.round(30_000 + 25_000 * Math.sin(frame / turn)) / 100;
  const entries = Array.from({ length: 216_000 }, (_, at) => [
    at + 2,
    place(at, 37),
    place(at, 53),
  ]);
  const hour = { ...(await game.recording()), loads: [{ end: 216_001, entries }] };
  await game.replay(hour, { to: 100 });
  expect(entriesOf(await game.recording()).filter((entry) => "input" in entry)).toHaveLength(99);
  const { loads } = await game.recording({ future: true });
  expect(recordingText({ ...hour, loads })).toBe(recordingText(hour));
});
