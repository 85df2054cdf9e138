import { catchFlashes, FLASH_GAME } from "../e2e/support/flash.ts";
import { decode } from "../e2e/support/image.ts";
import type { Lab } from "./lab.ts";
import { median, type Row } from "./measure.ts";

const WAYS = [
  [{ source: "camera" }, 1000],
  [{ source: "screen", via: "browser" }, 100],
  [{ source: "screen", via: "html2canvas" }, 100],
] as const;

const paintedFrame = (png) => {
  const [high, low] = decode(png).at(50, 50);
  return (high << 8) | low;
};

export default async function* (lab: Lab): AsyncIterable<Row> {
  const game = await lab.open(FLASH_GAME);
  for (const [capture, count] of WAYS) {
    const { caught } = await catchFlashes(game, capture, "update", count);
    const what = `One-frame states caught with ${"via" in capture ? capture.via : capture.source}`;
    yield {
      what,
      ours: caught,
      baseline: count,
      against: "shown",
      unit: "",
      target: { atLeast: 1 },
    };
  }

  const comingFrame = async (page) => (await page.evaluate("state.frame")) + 20;
  const ours = [];
  for (let round = 0; round < 25; round++) {
    const frame = await comingFrame(game.page);
    const condition = { member: "state.frame", value: frame };
    const { capture } = await game.waitFor(condition, {
      on_met: { capture: { source: "screen" } },
    });
    ours.push(paintedFrame(capture) - frame);
  }
  await lab.clear();

  const page = await lab.openBare(FLASH_GAME);
  await page.waitForFunction("window.state?.frame");
  const theirs = [];
  for (let round = 0; round < 25; round++) {
    const frame = await comingFrame(page);
    await page.waitForFunction((wanted) => state.frame >= wanted, frame);
    theirs.push(paintedFrame(await page.screenshot()) - frame);
  }
  yield {
    what: "Frames late: our worst of 25",
    ours: Math.max(...ours.map(Math.abs)),
    baseline: median(theirs),
    against: "`waitForFunction` + `screenshot`, median",
    unit: "frames",
    target: { atMost: 0 },
  };
}
