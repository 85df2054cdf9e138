import { counterGame } from "../support/counter-game.ts";
import { catchFlashes, FLASH_GAME, FLIP_PLACES } from "../support/flash.ts";
import { expect, test } from "../support/test.ts";

for (const clock of ["realtime", "paced", "stepped"]) {
  test(`a one-frame state is caught with its pixels on the ${clock} clock`, async ({ open }) => {
    const game = await open(FLASH_GAME, { clock });
    // With no frame coming, the state after a real key would be met between frames.
    const places = FLIP_PLACES.filter((place) => clock !== "stepped" || place !== "input");
    for (const capture of [{ source: "camera" }, { source: "screen", via: "html2canvas" }]) {
      for (const place of places)
        expect(await catchFlashes(game, capture, place, 2)).toEqual({ caught: 2, misses: [] });
    }
  });
}

test("a person's play on the paced clock comes back by a seek", async ({ open, page }) => {
  const game = await open(counterGame(), { clock: "paced" });
  await page.mouse.click(9, 5);
  await page.keyboard.press("d");
  await game.waitFor({ member: "state.clicks.length", value: 1, for_frames: 70 });
  const { frame } = await game.call("editor_pause");
  const look = async () => [await game.value("state"), (await game.capture()).base64];
  const played = await look();
  await game.seek(1);
  expect(await game.value("state.clicks")).toEqual([]);
  await game.seek(frame);
  expect(await look()).toEqual(played);
});

test("time stands still for a style sheet that another imports", async ({ open, site }) => {
  const sheet = site.route("/imported-late.css", (_, response) => {
    const send = () =>
      response.writeHead(200, { "content-type": "text/css" }).end("p { width: 3px }");
    setTimeout(send, 100);
  });
  const game = await open(`${counterGame()}<p></p>`, { clock: "stepped" });
  await game.call("eval", {
    code: `void document.body.insertAdjacentHTML("beforeend", "<style>@import '${sheet}';</style>")`,
  });
  await game.step();
  expect(await game.call("eval", { code: "document.querySelector('p').offsetWidth" })).toBe(3);
});
