import { canvasGame } from "../e2e/support/pages.ts";
import type { Lab } from "./lab.ts";
import { type Row, sideBySide } from "./measure.ts";

const LOGGER =
  canvasGame(`state.logFrame = () => new Promise((resolve) => requestAnimationFrame(() => {
  const start = performance.now();
  for (let n = 0; n < 2000; n++) console.log("enemy", n, { x: n, y: 2 });
  resolve(performance.now() - start);
}));`);

export default async function* (lab: Lab): AsyncIterable<Row> {
  const [game, bare] = [await lab.open(LOGGER), await lab.openBare(LOGGER)];
  const [ours, baseline] = await sideBySide(
    15,
    () => game.page.evaluate("state.logFrame()"),
    () => bare.evaluate("state.logFrame()"),
  );
  yield {
    what: "A frame that logs 2,000 lines",
    ours,
    baseline,
    against: "without sameframe",
    unit: "ms",
  };
}
