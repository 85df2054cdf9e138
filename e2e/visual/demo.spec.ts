import { expect, test } from "./demo-test.ts";

const BOSS_ACTIVE = { findType: "MyGame.BossController", member: "IsActivated", value: true };
const FLASH = { member: "MatchManager.Instance.HitFlash", value: true };
const ENDED = { member: "MatchManager.Instance.State", value: "Ended" };

test.use({ viewport: { width: 960, height: 540 } });

test("the boss activates", async ({ game }) => {
  await game.goto("index.html");
  await game.getByText("Play").click();
  await game.waitFor(BOSS_ACTIVE, { tolerate_missing: true });
  await expect(game).toMatchFrame("boss.png");
});

test("a heavy hit flashes for one frame", async ({ game }) => {
  await game.goto("index.html");
  await game.getByText("Watch").click();
  const flash = await game.waitFor(FLASH, { on_met: { capture: {} } });
  await expect(flash).toMatchFrame("flash.png");
  await game.call("editor_step");
  await expect(game).toHaveValue(FLASH.member, false, { timeout: 1 });
});

test("the autopilot wins, and the HUD shows it", async ({ game }) => {
  await game.goto("index.html");
  await game.getByText("Watch").click();
  const victory = await game.waitFor(ENDED, {
    fail_if: { member: "MatchManager.Instance.Outcome", value: "Defeat" },
    on_met: { capture: { source: "screen" } },
  });
  await expect(victory).toMatchFrame("victory.png");
  await expect(game.getByText("Victory")).toBeVisible();
});

test("the title screen has its Play button", async ({ game }) => {
  await game.goto("index.html");
  const play = game.getByLabel("PlayButton");
  await expect(play).toBeClickable();
  await expect(play).toMatchFrame("play-button.png");
});
