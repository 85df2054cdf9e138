import { faultsOn } from "../../bench/soak/faults.ts";
import { CLOCKS, colourOf, ON_CANVAS, soakGame } from "../../bench/soak/game.ts";
import { soak } from "../../bench/soak/soak.ts";
import { decode } from "../support/image.ts";
import { expect, test } from "../support/test.ts";

/** A seed also fixes how long each fault lasts. Those of 5 are brief, to keep the test short. */
const SEEDS = { realtime: 1, paced: 5, stepped: 5 };

for (const clock of CLOCKS) {
  test(`through every fault on the ${clock} clock, each call gets one answer and each capture its own frame`, async ({
    browser,
  }) => {
    test.setTimeout(180_000);
    const { sent, counts, problems } = await soak(browser, {
      seed: SEEDS[clock],
      clock,
      commands: 800,
      rounds: 1,
    });
    expect(problems).toEqual([]);
    expect(Object.keys(counts.faults)).toHaveLength(faultsOn(clock).length);
    expect(Object.values(counts.answers).reduce((sum, count) => sum + count)).toBe(sent);
    expect(counts.waits.met).toBeGreaterThan(0);
    expect(counts.captures.camera).toBeGreaterThan(0);
  });
}

test("a filmstrip that is armed before the soak's game starts has only frames that show their number", async ({
  open,
  page,
}) => {
  const arm = `window.wait = await sameframe.arm(
    { member: "state.phase", value: 6 },
    { tolerate_missing: true, on_met: { capture: { before: 100 } } },
  );`;
  await open(soakGame("realtime").replace("await app.init", `${arm} await app.init`));
  const { capture } = await page.evaluate("wait.result()");
  const [image, [x, y]] = [decode(capture), ON_CANVAS];
  expect(capture.filmstrip.map((cell) => image.at(cell.x + x, cell.y + y))).toEqual(
    capture.filmstrip.map((cell) => colourOf(cell.frame)),
  );
});
