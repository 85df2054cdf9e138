import { decode } from "./image.ts";
import { pixiGame } from "./pages.ts";

/**
 * Paints each frame's number as a colour on the canvas and in the HUD. `state.flash` is true for
 * one frame, on which both colours have full blue.
 */
export const FLASH_GAME = pixiGame(
  `const square = box("Square", 0, 0, 0, 100);
  const hud = document.querySelector("#hud");
  let [frame, shown, wanted] = [0, false, false];
  const flip = () => { state.flash = true; };
  state.flash = false;
  window.flipIn = { update: () => { wanted = true; }, timer: () => void setTimeout(flip, 5) };
  addEventListener("keydown", flip);
  app.ticker.add(() => {
    if (shown) state.flash = false;
    if (wanted) flip();
    [shown, wanted] = [state.flash, false];
    state.frame = ++frame;
    square.tint = ((frame % 65536) << 8) | (state.flash ? 255 : 0);
    hud.style.background = "#" + square.tint.toString(16).padStart(6, "0");
  });`,
  {
    html: `<div id="hud" style="position: absolute; left: 150px; top: 0; width: 50px; height: 50px"></div>`,
  },
);

export const FLIP_PLACES = ["update", "timer", "input"];

/** Flips the state `count` times, and lists each capture whose frame, value and pixels disagree. */
export async function catchFlashes(game, capture, place, count) {
  const counted = await game.call("get_value", { member: "state.frame" });
  const framesBeforeGame = counted.frame - counted.value;
  const misses = [];
  for (let round = 0; round < count; round++) {
    await game.waitFor({ member: "state.flash", value: false });
    const wait = await game.arm({ member: "state.flash", value: true }, { on_met: { capture } });
    if (place === "input") await game.page.keyboard.press("a");
    else await game.page.evaluate(`flipIn.${place}()`);
    const result = await wait.result();
    const painted = (result.frame - framesBeforeGame) % 65536;
    const colour = [painted >> 8, painted & 255, 255, 255];
    const image = result.capture && decode(result.capture);
    const got = [result.value, result.capture?.frame, image?.at(50, 50), image?.at(175, 25)];
    const wanted = [
      true,
      result.frame,
      colour,
      capture.source === "screen" ? colour : [0, 0, 0, 255],
    ];
    if (JSON.stringify(got) !== JSON.stringify(wanted))
      misses.push({ got, wanted, error: result.onMetError });
  }
  return { caught: count - misses.length, misses };
}
