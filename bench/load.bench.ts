import { attach } from "sameframe/playwright";
import { canvasGame } from "../e2e/support/pages.ts";
import type { Lab } from "./lab.ts";
import { type Row, sideBySide, timed } from "./measure.ts";

const ROUNDS = 21;

/** Each load is in a new page, so nothing is cached. */
export default async function* (lab: Lab): AsyncIterable<Row> {
  const url = lab.site.page(
    `<script>performance.mark("game")</script>${canvasGame("state.score = 7")}`,
  );

  const firstScript = (withRuntime: boolean) => async () => {
    const page = await lab.browser.newPage();
    if (withRuntime) await attach(page);
    await page.goto(url);
    const startedAt = await page.evaluate(
      "performance.getEntriesByName('game')[0].startTime - performance.getEntriesByType('navigation')[0].responseStart",
    );
    await page.close();
    return Number(startedAt);
  };
  const [loaded, bare] = await sideBySide(ROUNDS, firstScript(true), firstScript(false));
  yield {
    what: "The runtime's delay to a page's first script, with a cold cache",
    ours: loaded - bare,
    baseline: 50,
    against: "its budget",
    unit: "ms",
    target: { atMost: 1 },
  };

  const [ours, baseline] = await sideBySide(
    ROUNDS,
    async () => {
      const game = await attach(await lab.browser.newPage());
      return timed(async () => {
        await game.goto(url);
        await game.call("get_value", { member: "state.score" });
      }).finally(() => game.page.close());
    },
    async () => {
      const page = await lab.browser.newPage();
      return timed(async () => {
        await page.goto(url);
        await page.waitForFunction(() => state.score);
      }).finally(() => page.close());
    },
  );
  const against = "`page.goto` and `waitForFunction`";
  yield { what: "From `goto` to the first command's answer", ours, baseline, against, unit: "ms" };
}
