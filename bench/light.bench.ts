import { attach } from "sameframe/playwright";
import type { Lab } from "./lab.ts";
import { type Row, sideBySide, timed } from "./measure.ts";
import { mutedRate, rate, rested, runFor, spritesGame, withTheirClock } from "./sprites.ts";

const viewport = { width: 800, height: 600 };
const HTML = spritesGame(viewport, 20);
/** A minute of play. */
const FRAMES = 3600;

/** The game does so little here that what the harness adds shows the most. */
export default async function* (lab: Lab): AsyncIterable<Row> {
  yield* running(lab);
  await lab.clear();
  yield await loading(lab);
}

async function* running(lab: Lab): AsyncIterable<Row> {
  const game = await lab.open(HTML, { clock: "stepped" }, { viewport });
  const page = await withTheirClock(lab, HTML, viewport);
  const beside = async (rounds: number, ...sides: (() => Promise<number>)[]) => {
    const [ours, baseline] = await sideBySide(rounds, ...sides);
    return { ours, baseline };
  };
  yield {
    what: "Stepping a light page",
    ...(await beside(
      11,
      () => rate(game.page, FRAMES, () => game.step(FRAMES)),
      () => mutedRate(page, FRAMES, (frames) => runFor(page, frames)),
    )),
    against: "`runFor`, draws muted",
    unit: "frames/s",
    target: { atLeast: 1.3 },
  };
  yield {
    what: "A step and its capture",
    ...(await beside(
      21,
      rested(() => game.step().then(() => game.capture({ source: "camera" }))),
      rested(() => runFor(page, 1).then(() => page.screenshot())),
    )),
    against: "`runFor` and `page.screenshot`",
    unit: "ms",
    target: { atMost: 0.5 },
  };
  yield {
    what: "One command",
    ...(await beside(
      500,
      () => timed(() => game.value("state.score")),
      () => timed(() => game.page.evaluate(() => state.score)),
    )),
    against: "`page.evaluate`",
    unit: "ms",
    target: { atMost: 1.5 },
  };
}

/** Each load is in a new page, so nothing is cached. */
async function loading(lab: Lab): Promise<Row> {
  const url = lab.site.page(HTML);
  const [ours, baseline] = await sideBySide(
    7,
    async () => {
      const game = await attach(await lab.browser.newPage({ viewport }), { clock: "stepped" });
      const load = () => game.goto(url).then(() => game.value("state.score"));
      return timed(load).finally(() => game.page.close());
    },
    async () => {
      const page = await lab.browser.newPage({ viewport });
      const load = () => page.goto(url).then(() => page.waitForFunction("window.state?.score"));
      return timed(load).finally(() => page.close());
    },
  );
  const against = "`page.goto` and `waitForFunction`";
  const what = "From `goto` to the first command's answer";
  return { what, ours, baseline, against, unit: "ms", target: { atMost: 1.5 } };
}
