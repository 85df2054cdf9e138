import { attach } from "sameframe/playwright";
import { catchFlashes, FLASH_GAME, FLIP_PLACES } from "./support/flash.ts";
import { expect, test } from "./support/test.ts";

const WAYS = [
  [{ source: "camera" }, 20],
  [{ source: "screen", via: "browser" }, 4],
  [{ source: "screen", via: "html2canvas" }, 4],
];

for (const [capture, count] of WAYS) {
  test(`a one-frame state is caught with ${capture.via ?? capture.source}`, async ({ open }) => {
    const game = await open(FLASH_GAME);
    for (const place of FLIP_PLACES) {
      expect(await catchFlashes(game, capture, place, count), place).toEqual({
        caught: count,
        misses: [],
      });
    }
  });
}

test("eight waits on one frame each get that frame, each in its own way", async ({
  page,
  site,
}) => {
  const game = await attach(page);
  await game.goto(site.page(FLASH_GAME));
  const captures = [...WAYS, ...WAYS].map(([way]) => way).concat({ width: 50 }, { view: "scene" });
  const waits = await Promise.all(
    captures.map((capture) =>
      game.arm({ member: "state.flash", value: true }, { on_met: { capture } }),
    ),
  );
  await page.evaluate("flipIn.update()");
  const results = await Promise.all(waits.map((wait) => wait.result()));
  expect(results.map(({ capture }) => capture.frame)).toEqual(Array(8).fill(results[0].frame));
  for (const index of [0, 1, 2]) expect(results[index + 3].capture).toEqual(results[index].capture);
});
