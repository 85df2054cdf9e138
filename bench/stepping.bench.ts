import { pixiGame } from "../e2e/support/pages.ts";
import type { Lab } from "./lab.ts";
import { type Row, sideBySide, timed } from "./measure.ts";

const SIZE = { width: 1280, height: 720 };
/** Playwright's clock runs a frame every 16 ms. */
const THEIR_FRAME_MS = 16;
const FRAMES = 3000;

const scene = (filters: number, sprites: number) => `
  const layers = Array.from({ length: 4 }, () => app.stage.addChild(new PIXI.Container()));
  for (const layer of layers.slice(0, ${filters})) layer.filters = [new PIXI.BlurFilter({ quality: 2 })];
  const boxes = Array.from({ length: ${sprites} }, (_, index) =>
    box("", (index * 7919) % 0xffffff, (index * 131) % 1280, (index * 71) % 720, 48, layers[index % 4]));
  app.ticker.add(() => { for (const square of boxes) square.rotation += 0.01; });
  window.finish = () => app.renderer.gl.readPixels(0, 0, 1, 1, 6408, 5121, new Uint8Array(4));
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
  // Both sides end with their last frame drawn.
  const runMuted = async () => {
    await muted.evaluate("mute(true)");
    await muted.clock.runFor((FRAMES - 1) * THEIR_FRAME_MS);
    await muted.evaluate("mute(false)");
    await muted.clock.runFor(THEIR_FRAME_MS);
  };
  const runFor = (page, frames: number) => () =>
    rate(page, frames, () => page.clock.runFor(frames * THEIR_FRAME_MS));
  const [ours, drawn, undrawn] = await sideBySide(
    3,
    () => rate(game.page, FRAMES, () => game.call("editor_step", { frames: FRAMES })),
    runFor(plain, filters ? 2 : 15),
    () => rate(muted, FRAMES, runMuted),
  );
  const row = { what: `Stepping ${name}`, ours, unit: "frames/s" };
  yield { ...row, baseline: drawn, against: "`runFor`", target: { atLeast } };
  yield { ...row, baseline: undrawn, against: "`runFor`, draws muted", target: { atLeast: 1.3 } };
  await lab.clear();
}

async function* captures(lab: Lab, sprites: number) {
  const game = await lab.open(html(0, sprites), { clock: "stepped" }, { viewport: SIZE });
  const page = await withTheirClock(lab, 0, sprites);
  const stepAndCapture = (source: "camera" | "screen") => () =>
    timed(async () => {
      await game.call("editor_step");
      await game.call("capture_game_view", { source });
    });
  const [camera, screen, baseline] = await sideBySide(
    9,
    stepAndCapture("camera"),
    stepAndCapture("screen"),
    () => timed(() => page.clock.runFor(THEIR_FRAME_MS).then(() => page.screenshot())),
  );
  const row = { baseline, against: "`runFor` and `page.screenshot`", unit: "ms" };
  yield {
    ...row,
    what: `A step and its \`camera\` capture, ${sprites} sprites`,
    ours: camera,
    target: { atMost: 0.5 },
  };
  yield {
    ...row,
    what: `A step and its \`screen\` capture, ${sprites} sprites`,
    ours: screen,
    target: { atMost: 1.1 },
  };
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
