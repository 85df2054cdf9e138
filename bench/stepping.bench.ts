import type { Lab } from "./lab.ts";
import { type Row, sideBySide } from "./measure.ts";
import { mutedRate, rate, rested, runFor, spritesGame, withTheirClock } from "./sprites.ts";

const SIZE = { width: 1280, height: 720 };
/** Five minutes of play. */
const FRAMES = 18_000;

const html = (filters: number, sprites = 300) => spritesGame(SIZE, sprites, filters);

async function* frameRates(lab: Lab, name: string, filters: number, atLeast: number) {
  const game = await lab.open(html(filters), { clock: "stepped" }, { viewport: SIZE });
  const [plain, muted] = [
    await withTheirClock(lab, html(filters), SIZE),
    await withTheirClock(lab, html(filters), SIZE),
  ];
  const few = filters ? 2 : 15;
  const [ours, drawn, byHand, limit] = await sideBySide(
    3,
    () => rate(game.page, FRAMES, () => game.call("editor_step", { frames: FRAMES })),
    () => rate(plain, few, () => runFor(plain, few)),
    () => mutedRate(muted, FRAMES, (frames) => runFor(muted, frames)),
    () => mutedRate(muted, FRAMES, (frames) => muted.evaluate(`bareLoop(${frames})`)),
  );
  const row = { what: `Stepping ${name}`, ours, unit: "frames/s" };
  yield { ...row, baseline: drawn, against: "`runFor`", target: { atLeast } };
  yield { ...row, baseline: byHand, against: "`runFor`, draws muted", target: { atLeast: 1.3 } };
  yield { ...row, baseline: limit, against: "a bare loop, draws muted" };
  await lab.clear();
}

async function* captures(lab: Lab, sprites: number) {
  const game = await lab.open(html(0, sprites), { clock: "stepped" }, { viewport: SIZE });
  const page = await withTheirClock(lab, html(0, sprites), SIZE);
  const stepAndCapture = (source: "camera" | "screen") =>
    rested(async () => {
      await game.call("editor_step");
      await game.call("capture_game_view", { source });
    });
  const [camera, screen, baseline, drawing] = await sideBySide(
    31,
    stepAndCapture("camera"),
    stepAndCapture("screen"),
    rested(() => runFor(page, 1).then(() => page.screenshot())),
    rested(() => page.evaluate("bareLoop(1), finish()")),
  );
  const row = { baseline, against: "`runFor` and `page.screenshot`", unit: "ms" };
  const what = (source: string) => `A step and its \`${source}\` capture, ${sprites} sprites`;
  yield { ...row, what: what("camera"), ours: camera, target: { atMost: 0.5 } };
  yield { ...row, what: what("screen"), ours: screen, target: { atMost: 1.1 } };
  yield { ...row, what: `The limit: only drawing ${sprites} sprites`, ours: drawing };
  await lab.clear();
}

export default async function* (lab: Lab): AsyncIterable<Row> {
  yield* frameRates(lab, "a light scene", 0, 30);
  yield* frameRates(lab, "a scene with four blurred layers", 4, 200);
  // Software WebGL takes longer to draw the larger scene than either side takes to capture it.
  for (const sprites of [20, 300]) yield* captures(lab, sprites);

  const game = await lab.open(html(0, 20), { clock: "stepped" }, { viewport: SIZE });
  const session = await game.page.context().newCDPSession(game.page);
  async function heapAfter(frames: number) {
    await game.call("editor_step", { frames });
    await session.send("HeapProfiler.collectGarbage");
    const { usedSize, backingStorageSize } = await session.send("Runtime.getHeapUsage");
    return (usedSize + backingStorageSize) / 2 ** 20;
  }
  const before = await heapAfter(5000);
  yield {
    what: "Page memory after 100,000 more frames",
    ours: await heapAfter(100_000),
    baseline: before,
    against: "after 5,000",
    unit: "MiB",
    target: { atMost: 1.05 },
  };
}
