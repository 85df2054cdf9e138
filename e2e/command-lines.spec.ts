import { existsSync } from "node:fs";
import path from "node:path";
import { attach } from "sameframe/playwright";
import { startDemo } from "./support/demo.ts";
import { expect, test } from "./support/test.ts";

test("wait_for lines written for Unity's pipeline run against the demo", async ({
  page,
  captureDir,
}, testInfo) => {
  test.slow();
  const demo = await startDemo(testInfo.outputPath("cache"));
  const game = await attach(page, { captureDir, clock: "stepped" });
  await game.goto(demo.url);
  const victory = await game.exec(String.raw`# 1. Arm the wait; returns { waitId } immediately:
wait_for --condition '{"member":"MatchManager.Instance.State","op":"equals","value":"Ended"}' \
--timeout_s 300 \
--on_met '{"capture":{"view":"game","source":"screen","save_path":"Screenshots/victory.png"}}' \
--async true`);
  const boss =
    await game.exec(String.raw`wait_for --condition '{"findType":"MyGame.BossController","member":"IsActivated","op":"equals","value":true}' \
--tolerate_missing true --timeout_s 120 --async true`);
  expect([victory, boss]).toMatchObject([
    { result: { state: "pending" } },
    { result: { state: "pending" } },
  ]);

  await game.call("autopilot");
  await game.call("editor_play");
  const outcome = ({ result }) => game.exec(`wait_status --wait_id ${result.waitId} --block`);
  expect(await outcome(boss)).toMatchObject({ result: { state: "met", value: true } });
  expect(await outcome(victory)).toMatchObject({ result: { state: "met", value: "Ended" } });
  expect(existsSync(path.join(captureDir, "Screenshots/victory.png"))).toBe(true);
  expect(
    await game.exec(
      `wait_for --condition '{"member":"MatchManager.Instance.State","op":"equals","value":"Ended"}' --timeout_s 10`,
    ),
  ).toMatchObject({ result: { state: "met" } });
  await demo.close();
});
