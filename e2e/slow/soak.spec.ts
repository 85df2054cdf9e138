import { expect, test } from "@playwright/test";
import { FAULTS } from "../../bench/soak/faults.ts";
import { CLOCKS } from "../../bench/soak/game.ts";
import { soak } from "../../bench/soak/soak.ts";

/** A seed also fixes how long each fault lasts. The second one's are brief, to keep the test short. */
const SEEDS = { realtime: 1, stepped: 5 };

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
    expect(Object.keys(counts.faults)).toHaveLength(FAULTS.length);
    expect(Object.values(counts.answers).reduce((sum, count) => sum + count)).toBe(sent);
    expect(counts.waits.met).toBeGreaterThan(0);
    expect(counts.captures.camera).toBeGreaterThan(0);
  });
}
