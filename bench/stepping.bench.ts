import { setTimeout as sleep } from "node:timers/promises";
import { pixiGame } from "../e2e/support/pages.ts";
import type { Lab } from "./lab.ts";
import { type Row, sideBySide, timed } from "./measure.ts";

const REST_MS = 50;
const SIZE = { width: 1280, height: 720 };
/** Playwright's clock runs a frame every 16 ms. */
const THEIR_FRAME_MS = 16;
/** Five minutes of play. */
const FRAMES = 18_000;

const scene = (filters: number, sprites: number) => `
  const layers = Array.from({ length: 4 }, () => app.stage.addChild(new PIXI.Container()));
  for (const layer of layers.slice(0, ${filters})) layer.filters = [new PIXI.BlurFilter({ quality: 2 })];
  const boxes = Array.from({ length: ${sprites} }, (_, index) =>
    box("", (index * 7919) % 0xffffff, (index * 131) % 1280, (index * 71) % 720, 48, layers[index % 4]));
  app.ticker.add(() => { for (const square of boxes) square.rotation += 0.01; });
  window.finish = () => app.renderer.gl.readPixels(0, 0, 1, 1, 6408, 5121, new Uint8Array(4));
  window.bareLoop = (frames) => { while (frames--) { app.ticker.lastTime = 0; app.ticker.update(16); } };
  window.mute = (on) => {
    const { gl } = app.renderer;
    for (const name of ["drawElements", "drawArrays", "clear"]) on ? (gl[name] = () => {}) : delete gl[name];
  };`;

const html = (filters: number, sprites = 300) => pixiGame(scene(filters, sprites), { init: SIZE });

async function withTheirClock(lab: Lab, filters: number, sprites?: number) {
  const page = await lab.browser.newPage({ viewport: SIZE });
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await page.goto(lab.site.page(html(filters, sprites)));
  while (!(await page.evaluate("'finish' in window"))) await page.clock.runFor(THEIR_FRAME_MS);
  return page;
}

/** Frames a second, up to when the GPU has finished. */
async function rate(page, frames: number, run: () => Promise<unknown>) {
  return (frames * 1000) / (await timed(() => run().then(() => page.evaluate("finish()"))));
}

async function* frameRates(lab: Lab, name: string, filters: number, atLeast: number) {
  const game = await lab.open(html(filters), { clock: "stepped" }, { viewport: SIZE });
  const [plain, muted] = [await withTheirClock(lab, filters), await withTheirClock(lab, filters)];
  const runFor = (page, frames: number) => page.clock.runFor(frames * THEIR_FRAME_MS);
  // Every side ends with its last frame drawn.
  const undrawn = (run: (frames: number) => Promise<unknown>) => () =>
    rate(muted, FRAMES, async () => {
      await muted.evaluate("mute(true)");
      await run(FRAMES - 1);
      await muted.evaluate("mute(false)");
      await run(1);
    });
  const few = filters ? 2 : 15;
  const [ours, drawn, byHand, limit] = await sideBySide(
    3,
    () => rate(game.page, FRAMES, () => game.call("editor_step", { frames: FRAMES })),
    () => rate(plain, few, () => runFor(plain, few)),
    undrawn((frames) => runFor(muted, frames)),
    undrawn((frames) => muted.evaluate(`bareLoop(${frames})`)),
  );
  const row = { what: `Stepping ${name}`, ours, unit: "frames/s" };
  yield { ...row, baseline: drawn, against: "`runFor`", target: { atLeast } };
  yield { ...row, baseline: byHand, against: "`runFor`, draws muted", target: { atLeast: 1.3 } };
  yield { ...row, baseline: limit, against: "a bare loop, draws muted" };
  await lab.clear();
}

async function* captures(lab: Lab, sprites: number) {
  const game = await lab.open(html(0, sprites), { clock: "stepped" }, { viewport: SIZE });
  const page = await withTheirClock(lab, 0, sprites);
  // The browser goes on compositing after a capture, which must not fall to the next side.
  const rested = (work: () => Promise<unknown>) => () => sleep(REST_MS).then(() => timed(work));
  const stepAndCapture = (source: "camera" | "screen") =>
    rested(async () => {
      await game.call("editor_step");
      await game.call("capture_game_view", { source });
    });
  const [camera, screen, baseline, drawing] = await sideBySide(
    31,
    stepAndCapture("camera"),
    stepAndCapture("screen"),
    rested(() => page.clock.runFor(THEIR_FRAME_MS).then(() => page.screenshot())),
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
