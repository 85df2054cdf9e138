import { decode } from "./support/image.ts";
import { canvasGame, pixiGame } from "./support/pages.ts";
import { expect, idle, test } from "./support/test.ts";

const screen = async (game) => decode(await game.call("capture_game_view", { source: "screen" }));

test("a screen capture does not depend on what the HUD showed before, or on the caret's blink", async ({
  open,
  page,
}) => {
  const game = await open(
    pixiGame("", {
      html: `<div style="position: absolute; inset: 0">
        <div style="margin: 10px 20px; width: 150px; height: 25px; border-radius: 9px; background: #c7ec"></div>
        <div id="dot" style="position: absolute; left: 22px; top: 3px; width: 19px; height: 9px"></div>
        <input style="outline: none">
      </div>`,
    }),
    { clock: "stepped" },
  );
  await page.focus("input");
  const first = await screen(game);
  for (const colour of ["lime", ""]) {
    await page.evaluate(`dot.style.background = "${colour}"`);
    await screen(game);
  }
  await game.call("editor_pause");
  for (let look = 0; look < 4; look++) {
    expect((await screen(game)).data.equals(first.data)).toBe(true);
    await idle(game, 0.2);
  }
});

for (const deviceScaleFactor of [1, 2]) {
  test.describe(() => {
    test.use({ viewport: { width: 64, height: 48 }, deviceScaleFactor });

    test(`a canvas that fills the window is captured as Playwright sees it, at ratio ${deviceScaleFactor}`, async ({
      open,
      page,
    }) => {
      const game = await open(
        `<p style="position: absolute; margin: 0; color: red">HUD</p>${canvasGame(
          "onFrame((now) => context.fillRect(now / 4, 30, 2, 2))",
        )}`,
        { clock: "stepped" },
      );
      for (let frame = 0; frame < 3; frame++) {
        await game.call("editor_step");
        const asked = { source: "screen", width: 64 * deviceScaleFactor };
        const image = decode(await game.call("capture_game_view", asked));
        expect(image.data.equals(decode(await page.screenshot()).data)).toBe(true);
      }
      expect(await page.evaluate("devicePixelRatio")).toBe(deviceScaleFactor);
    });
  });
}
