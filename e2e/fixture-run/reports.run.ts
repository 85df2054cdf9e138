import { expect } from "sameframe/playwright";
import { bar, SHOOTER } from "./pages.ts";
import { test } from "./test.ts";

test.use({ seed: 7, date: new Date("2031-05-06T07:00Z") });

test("matchers", async ({ game, page, open, launchOptions }) => {
  expect(launchOptions.args.slice(0, -1)).toEqual(["--mute-audio", "--disable-partial-raster"]);
  await open(SHOOTER);
  expect(await game.status()).toMatchObject({ clock: "stepped", seed: 7 });
  expect(await game.page.evaluate("new Date().toISOString()")).toMatch(/^2031-05-06T07:00/);
  await expect(game.getByLabel("Flash")).toBeVisible();
  await expect(game).toHaveValue("state.n", 20, { timeout: 1 });
  await expect(game.getByLabel("Flash")).toBeHidden();
  await expect(game.getByLabel("Score")).toHaveText(/ 3\d$/);
  await expect(game.getByLabel("Ship")).not.toHaveValue("x", 30);
  await expect(game.getByLabel("Score")).not.toBeClickable();
  await expect(game).toMeet(() => state.n === 100);
  await expect(expect(game.getByLabel("Score")).toBeVisible({ visible: false })).rejects.toThrow(
    /visible.*timeout/s,
  );
  await expect(expect(game.getByType("Container")).toHaveValue("alpha", 1)).rejects.toThrow(
    "several",
  );
  await expect(() => expect(game).not.toHaveText("Hello")).rejects.toThrow("takes a locator");
  await expect(page.getByText("Hello")).toBeVisible();
  await expect(page.getByText("Hello")).not.toHaveText("Goodbye");
  await expect(() => expect(page.getByText("Hello")).toBeHidden({ timeout: 50 })).rejects.toThrow(
    "Hello",
  );
  await expect(expect(await game.waitFor(() => true)).toMatchFrame()).rejects.toThrow("on_met");
  const { absolutePath } = await game.call("capture_game_view", { save_path: "own.png" });
  expect(absolutePath).toBe(test.info().outputPath("own.png"));
  const { waitId } = await game.arm({ member: "state.typo", value: 1 });
  expect(await game.call("wait_status", { wait_id: waitId })).toMatchObject({ state: "failed" });
  // A wait that is pending at the end has not failed.
  await game.arm({ member: "state.n", value: -1 });
});

test.describe(() => {
  test.use({ allowGameErrors: true });
  test("may throw", async ({ game, open }) => {
    await open(bar(`setTimeout(() => { throw new Error("lost save"); }, 50)`));
    await game.call("editor_step", { frames: 9 });
  });
});

/** From frame 5 it has a timer that the clock warns of. On frame 50 it opens a socket, then reloads. */
const UNREPEATABLE = bar(`const again = () => setTimeout(again);
  onFrame(() => {
    if (state.n === 5) again();
    if (state.n === 50) new WebSocket(location.href.replace("http", "ws")).close();
    if (state.n === 60) location.reload();
  });`);

async function playUntilReload(game) {
  await game.call("editor_step", { frames: 40 });
  const never = game.waitFor({ member: "state.n", value: -1 }, { timeout_s: 600 });
  await expect(never).rejects.toThrow("interrupted");
  await game.ready();
}

test("unrepeatable", async ({ game, open }) => {
  await open(UNREPEATABLE);
  await game.call("editor_step", { frames: 55 });
  await expect(game.call("get_value", { member: "state.typo" })).rejects.toThrow("re-arming");
  await expect(game.waitFor({ member: "state.typo", value: 1 })).rejects.toThrow("re-arming");
  await game.waitFor(() => true, { timeout_s: -1 });
});

test("unrepeatable frame", async ({ game, open }) => {
  test.fail();
  await open(UNREPEATABLE);
  await playUntilReload(game);
  await expect(await game.call("capture_game_view")).not.toMatchFrame("missing.png");
});

test("fails", { tag: "@fresh" }, async ({ game, open }) => {
  await open(SHOOTER);
  await game.call("editor_step", { frames: 3 });
  await game.call("simulate_key", { key: "Space" });
  await expect(game).toHaveValue("state.n", -1, { timeout: 500 });
});

test("times out in a wait", async ({ game, open }) => {
  await open(UNREPEATABLE);
  await playUntilReload(game);
  await open(bar());
  await game.call("set_time_settings", { settings: { fixedDeltaTime: 0.0001 }, confirm: true });
  const dead = expect(game).toHaveValue("state.lives", 0, { timeout: 0 });
  await expect.poll(() => game.status()).toMatchObject({ running: "wait_status" });
  test.setTimeout(1);
  await dead;
});

test("times out before the game is ready", { tag: "@fresh" }, async ({ game, page, site }) => {
  const html = "<script>sameframe.holdReady(new Promise(() => {}))</script><body bgcolor=red>";
  await page.goto(site.page(html));
  const ready = game.ready();
  test.setTimeout(1);
  await ready;
});
