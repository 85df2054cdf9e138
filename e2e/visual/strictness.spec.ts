import { PNG } from "pngjs";
import { decode } from "../support/image.ts";
import { expect, test } from "./demo-test.ts";

test.use({ viewport: { width: 960, height: 540 } });

/** The capture with one pixel's red changed by one level. */
function withPixelChanged(capture, x, y) {
  const image = decode(capture);
  image.data[(y * image.width + x) * 4] ^= 1;
  return { ...capture, base64: PNG.sync.write(image).toString("base64") };
}

// Negated, so that --update-snapshots never takes a wrong frame as the baseline.
test("the demo's baseline refuses one changed pixel, and a capture one frame late", async ({
  game,
}) => {
  await game.goto("index.html");
  await game.getByText("Play").click();
  const { capture } = await game.waitFor(
    { findType: "MyGame.BossController", member: "IsActivated", value: true },
    { tolerate_missing: true, on_met: { capture: {} } },
  );
  await expect(capture).toMatchFrame("boss.png");
  // On an edge in the boss's art, where Playwright's own comparison would overlook it as antialiasing.
  await expect(withPixelChanged(capture, 477, 175)).not.toMatchFrame("boss.png");

  await game.call("editor_step");
  await expect(game).not.toMatchFrame("boss.png");
});
