import { canvasGame } from "../e2e/support/pages.ts";
import type { Lab } from "./lab.ts";
import { type Row, sideBySide, timed } from "./measure.ts";

const FRAMES = 30;

export default async function* (lab: Lab): AsyncIterable<Row> {
  async function stepping(count: number) {
    const script = `for (let left = ${count}; left > 0; left--) setInterval(() => {}, 100);`;
    const game = await lab.open(canvasGame(script), { clock: "stepped" });
    return () => timed(() => game.call("editor_step", { frames: FRAMES }));
  }
  const [ours, baseline] = await sideBySide(5, await stepping(40_000), await stepping(4000));
  yield {
    what: `${FRAMES} steps with 40,000 intervals of one period`,
    ours,
    baseline,
    against: "with 4,000",
    unit: "ms",
    target: { atMost: 12 },
  };
}
