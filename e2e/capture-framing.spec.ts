import { BLACK, decode, RED } from "./support/image.ts";
import { pixiGame } from "./support/pages.ts";
import { expect, test } from "./support/test.ts";

const SQUARE = { label: "Square" };
const MASK = [255, 0, 255, 255];
const NEXT = { member: "Time.frameCount", op: "changed" };

function coloursOf(capture) {
  const { data } = decode(capture);
  const pixels = Array.from({ length: data.length / 4 }, (_, at) => data.slice(at * 4, at * 4 + 4));
  return new Set(pixels.map((pixel) => pixel.join()));
}

for (const clock of ["realtime", "stepped"]) {
  test(`crops and masks sit where the object was drawn, on the ${clock} clock`, async ({
    open,
  }) => {
    const game = await open(
      pixiGame(`const square = box("Square", 0xff0000, 10, 10);
        app.ticker.add(() => { square.x = 110 - square.x; }, undefined, PIXI.UPDATE_PRIORITY.UTILITY);`),
      { clock },
    );
    const onMet = async (capture) => (await game.waitFor(NEXT, { on_met: { capture } })).capture;
    const direct = (capture) => game.call("capture_game_view", capture);
    const afterSceneView = async (capture) => {
      await game.call("editor_step");
      await game.call("capture_scene_view");
      return direct(capture);
    };
    const afterMove = async (capture) => {
      await game.call("editor_step");
      await game.call("set_value", { target: SQUARE, member: "x", value: 50 });
      return direct(capture);
    };
    for (const take of [onMet, direct, afterSceneView, afterMove]) {
      expect(coloursOf(await take({ target: SQUARE })), take.name).toEqual(new Set([`${RED}`]));
      expect(coloursOf(await take({ mask: [SQUARE] })), take.name).toEqual(
        new Set([`${BLACK}`, `${MASK}`]),
      );
    }
  });
}
