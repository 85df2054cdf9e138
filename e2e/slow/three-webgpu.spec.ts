import path from "node:path";
import config from "../../playwright.config.ts";
import { serveModule } from "../support/games.ts";
import { BLACK, decode, RED } from "../support/image.ts";
import { expect, runFrames, test } from "../support/test.ts";

const { launchOptions } = config.use;
const SOFTWARE_WEBGPU = [
  "--enable-unsafe-webgpu",
  "--use-webgpu-adapter=swiftshader",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
];
test.use({
  launchOptions: { ...launchOptions, args: [...launchOptions.args, ...SOFTWARE_WEBGPU] },
});

for (const clock of ["stepped", "realtime"]) {
  test(`three.js on WebGPU is read, and captured on the exact frame, ${clock}`, async ({
    open,
    page,
    site,
  }) => {
    const script = await serveModule(
      site,
      path.join(import.meta.dirname, "../engines/three-webgpu.ts"),
    );
    const game = await open(`<script type="module" src="${script}"></script>`, { clock });
    const pixel = async () => decode(await game.call("capture_game_view")).at(30, 20);
    for (let round = 0; round < 10; round++) {
      await game.getByLabel("flash").waitFor({ state: "hidden" });
      expect(await pixel()).toEqual(BLACK);
      const condition = { target: { label: "flash" }, is: "clickable" };
      const wait = await game.arm(condition, { on_met: { capture: {} } });
      await page.evaluate("game.due = game.frames + 2");
      const { frame, capture } = await wait.result();
      expect([capture.frame, decode(capture).at(30, 20)]).toEqual([frame, RED]);
    }
    // A game that draws on demand is captured as it is shown.
    await page.evaluate("game.due = game.frames + 2, game.stopsThen = true");
    await runFrames(game, 10);
    expect(await pixel()).toEqual(RED);
    expect((await game.status()).renderer).toMatch(/^three r\d+ webgpu$/);
  });
}
