import assert from "node:assert";
import { canvasGame, pixiGame } from "../e2e/support/pages.ts";
import type { Lab } from "./lab.ts";
import { type Row, sideBySide, timed } from "./measure.ts";

const COUNTER = `state.score = 7; state.count = 0;
  sameframe.registerCommand({ name: "count", description: "Counts.", handler: () => ++state.count });`;

export default async function* (lab: Lab): AsyncIterable<Row> {
  for (const [name, html] of Object.entries({
    "2D": canvasGame(COUNTER),
    Pixi: pixiGame(COUNTER),
  })) {
    const game = await lab.open(html);
    const [ours, baseline] = await sideBySide(
      1000,
      () => timed(() => game.call("get_value", { member: "state.score" })),
      () => timed(() => game.page.evaluate(() => state.score)),
    );
    const against = "`page.evaluate`";
    yield {
      what: `A command's round trip, ${name} game`,
      ours,
      baseline,
      against,
      unit: "ms",
      target: { atMost: 1.5 },
    };

    const thousand = (send: () => Promise<number>) => () =>
      timed(async () => {
        const counts = await Promise.all(Array.from({ length: 1000 }, send));
        assert(counts.every((count, index) => count === counts[0] + index));
      });
    const [burst, evaluated] = await sideBySide(
      15,
      thousand(() => game.call("count") as Promise<number>),
      thousand(() => game.page.evaluate(() => ++state.count)),
    );
    const what = `1,000 commands sent at once, ${name} game`;
    yield { what, ours: burst, baseline: evaluated, against, unit: "ms", target: { atMost: 0.2 } };
    await lab.clear();
  }
}
