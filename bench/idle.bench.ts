import type { Page } from "playwright-core";
import { canvasGame, pixiGame } from "../e2e/support/pages.ts";
import type { Lab } from "./lab.ts";
import { type Row, sideBySide } from "./measure.ts";

const FRAME_MS = 1000 / 60;

const BUSY_GAME = pixiGame(`
  for (let index = 0; index < 10_000; index++) box("", index * 1663, index % 200, index / 100, 1);
  app.ticker.add(() => { for (const child of app.stage.children) child.rotation += 0.01; });`);

/** The main thread's processor time for each frame, the harness's messages and timers included. */
async function workPerFrame(page: Page): Promise<number> {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const run = (frames: number) =>
    page.evaluate(async (count) => {
      for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
    }, frames);
  const workMs = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return metrics.find(({ name }) => name === "TaskDuration").value * 1000;
  };
  await run(60);
  const before = await workMs();
  await run(90);
  const work = ((await workMs()) - before) / 90;
  await page.close();
  return work;
}

export default async function* (lab: Lab): AsyncIterable<Row> {
  const measure = (html: string) =>
    sideBySide(
      5,
      async () => workPerFrame((await lab.open(html)).page),
      async () => workPerFrame(await lab.openBare(html)),
    );
  const [attached, bare] = await measure(canvasGame());
  const what = "Idle: work added to each frame";
  yield {
    what,
    ours: attached - bare,
    baseline: FRAME_MS,
    against: "a frame at 60 Hz",
    unit: "ms",
    target: { atMost: 0.02 },
  };
  const [ours, baseline] = await measure(BUSY_GAME);
  yield {
    what: "Idle: work in a frame of 10,000 moving sprites",
    ours,
    baseline,
    against: "no sameframe",
    unit: "ms",
    target: { atMost: 1.02 },
  };
}
