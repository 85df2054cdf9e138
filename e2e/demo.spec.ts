import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { attach } from "sameframe/playwright";
import { startDemo } from "./support/demo.ts";
import { decode } from "./support/image.ts";
import { expect, test } from "./support/test.ts";

test("npm run demo saves the hit flash and the victory screen @slow", async () => {
  test.slow();

  const { stdout } = await promisify(execFile)("node", ["--import", "tsx", "scripts/demo.ts"], {
    env: { ...process.env, SAMEFRAME_PORT: "0" },
  });
  const image = (pattern) => decode({ absolutePath: stdout.match(pattern)[1] });
  const flash = image(/^(.*flash\.png) +frame \d+ .*HitFlash = true$/m);
  const victory = image(/^(.*victory\.png) +frame \d+ .*State = Ended$/m);
  const meanRed = ({ data }) =>
    data.reduce((sum, value, at) => sum + (at % 4 ? 0 : value), 0) / (data.length / 4);
  expect(meanRed(flash)).toBeGreaterThan(170);
  expect(meanRed(victory)).toBeLessThan(110);
  const [, green, blue] = victory.at(60, 60);
  expect(Math.min(green, blue), "the HUD's health bar").toBeGreaterThan(150);
});

test("the demo is played by pointer and keyboard under the dev server", async ({
  page,
}, testInfo) => {
  const demo = await startDemo(testInfo.outputPath("cache"));
  const game = await attach(page);
  await page.setViewportSize({ width: 1400, height: 800 });
  expect(await game.goto(demo.url)).toMatchObject({ playMode: "stopped" });
  const canvas = page.locator("#game canvas");
  const { width } = await canvas.boundingBox();
  await canvas.click({ position: { x: (370 * width) / 960, y: (380 * width) / 960 } });
  await game.waitFor({ member: "MatchManager.Instance.State", value: "Playing" });
  expect(await game.call("editor_status")).toMatchObject({ playMode: "playing" });

  const player = (member) => ({ target: "/Level/Player", member });
  expect((await game.call("get_value", player("Health.CurrentHealth"))).value).toBeGreaterThan(0);
  const { value: x } = await game.call("get_value", player("x"));
  await page.keyboard.down("KeyA");
  await game.waitFor({ ...player("x"), op: "lessThan", value: x - 50 });
  await game.call("editor_stop");
  expect((await game.call("get_value", { member: "MatchManager.Instance.State" })).value).toBe(
    "Title",
  );
  await demo.close();
});
