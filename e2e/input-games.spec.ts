import { attach, type Game } from "sameframe/playwright";
import { serveGame } from "./support/games.ts";
import { read } from "./support/input.ts";
import { expect, test } from "./support/test.ts";

const stepped = { clock: "stepped", seed: 1 } as const;

async function picture(game: Game) {
  const { frame, base64 } = await game.call("capture_game_view");
  return { frame, base64 };
}

test("gems is played by locators, and its record replays to the same bytes", async ({
  page,
  site,
}) => {
  test.slow();
  const url = await serveGame(site, "gems");
  const game = await attach(page, stepped);
  await game.goto(url);

  await game.getByField("playButton").hover();
  expect(await game.getByText("Play").click()).toMatchObject({ x: 320, y: expect.closeTo(350, 0) });
  const board = game.getByField("board");
  const cells = board.getByField("touchArea");
  await cells.nth(0).drag(cells.nth(1), { pointer_type: "touch" });
  expect(await board.value("busy")).toBe(true);
  await game.call("editor_step", { frames: 30 });

  await game.call("simulate_pointer", { x: 545, y: 432 });
  await expect(page.locator("#pause")).toHaveText("Resume");
  await expect(cells.nth(9).click({ timeout_s: 0.1 })).rejects.toMatchObject({
    errorCode: "not_actionable",
  });
  await game.call("simulate_key", { key: "Space" });
  await expect(page.locator("#pause")).toHaveText("Pause");
  await cells.nth(20).drag(cells.nth(21));
  const [played, timeline] = [await picture(game), await game.call("get_input_timeline")];

  await game.goto(url);
  await game.call("play_input", { timeline: JSON.stringify(timeline) });
  expect(await picture(game)).toEqual(played);
  expect(await game.call("get_input_timeline")).toEqual(timeline);
});

test("the runner jumps a hundred times for a hundred presses", async ({ page, site }) => {
  const game = await attach(page, stepped);
  await game.goto(await serveGame(site, "runner"));
  await game.waitFor(
    { member: "game.frames", op: "greaterThan", value: 0 },
    { tolerate_missing: true },
  );

  const events = Array.from({ length: 100 }, (_, index) => ({ frame: index * 40, key: "Space" }));
  await game.call("play_input", { timeline: { version: 1, events } });
  expect(await read(game, "game.jumps")).toBe(100);

  await Promise.all(events.map(() => game.call("simulate_key", { key: "ArrowUp" })));
  expect(await read(game, "game.presses")).toBe(200);
});

test("a three.js game is clicked by coordinates", async ({ page, site }) => {
  const game = await attach(page, stepped);
  await game.goto(await serveGame(site, "orbit"));
  await game.waitFor({ member: "game.state", value: "playing" }, { tolerate_missing: true });

  await game.call("simulate_pointer", { x: 5, y: 5 });
  await game.call("simulate_pointer", { x: 240, y: 180 });
  expect(await read(game, "game")).toMatchObject({
    score: 1,
    misses: 1,
    lastClick: { x: 240, y: 180 },
  });
});

test("the demo is started and flown in real time", async ({ page, site }) => {
  const game = await attach(page);
  await game.goto(await serveGame(site, "demo"));
  await game.getByField("playButton").click();
  const player = game.getByLabel("Player");
  await player.waitFor();

  const before = Number(await player.value("x"));
  await game.call("simulate_key", { key: "d", frames: 3 });
  expect(await player.value("x")).toBeGreaterThan(before);
});
