import type { Page } from "playwright-core";
import { pixiGame } from "../e2e/support/pages.ts";
import type { Lab } from "./lab.ts";
import { type Row, sideBySide } from "./measure.ts";

const FRAME_MS = 1000 / 60;
const FRAMES = 60;
const ROUNDS = 7;

// The game's own work differs by more than 2% from one run to the next, so it is marked and left
// out of the comparison. Pixi's classes are marked, which keeps the adapter's hooks outside.
const GAME = pixiGame(
  `for (let index = 0; index < 10_000; index++) box("", index * 1663, index % 200, index / 100, 1);
  window.done = () => {
    app.stop();
    state.run = (frames) => new Promise((resolve) => {
      window.done = () => --frames === 0 && resolve(app.stop());
      app.start();
    });
  };`,
).replace(
  "const app =",
  `const { render } = PIXI.WebGLRenderer.prototype;
  PIXI.WebGLRenderer.prototype.render = function (options) {
    performance.mark("work");
    for (const child of app.stage.children) child.rotation += 0.01;
    render.call(this, options);
    performance.mark("rest");
    window.done();
  };
  const app =`,
);

/** The least that lets another thread say on which frame the game hung. */
const MESSAGE_PER_FRAME = `<script>
  const worker = new Worker(URL.createObjectURL(new Blob(["onmessage = () => {}"])));
  requestAnimationFrame(function tell() { worker.postMessage(1); requestAnimationFrame(tell); });
</script>`;

/** The main thread's processor time for each frame, inside the game's work and outside it. */
async function timesOf(lab: Lab, page: Page) {
  await lab.browser.startTracing(page, { categories: ["blink.user_timing"] });
  await page.evaluate(`state.run(${FRAMES + 1})`);
  const { traceEvents } = JSON.parse(String(await lab.browser.stopTracing()));
  const marks = traceEvents.filter(({ name }) => name === "work" || name === "rest");
  const times = { work: 0, rest: 0 };
  for (let at = 0; at < 2 * FRAMES; at++) {
    times[marks[at].name] += (marks[at + 1].tts - marks[at].tts) / 1000 / FRAMES;
  }
  return times;
}

export default async function* (lab: Lab): AsyncIterable<Row> {
  const pages = [
    (await lab.open(GAME)).page,
    await lab.openBare(GAME + MESSAGE_PER_FRAME),
    await lab.openBare(GAME),
  ];
  let bareWork = 0;
  const [attached, floor, bare, work] = await sideBySide(
    ROUNDS,
    ...pages.map((page) => async () => {
      await page.waitForFunction("!!window.state?.run");
      const times = await timesOf(lab, page);
      bareWork = times.work;
      return times.rest;
    }),
    async () => bareWork,
  );
  yield {
    what: "Idle: work added to each frame",
    ours: attached - bare,
    baseline: FRAME_MS,
    against: "a frame at 60 Hz",
    unit: "ms",
    target: { atMost: 0.02 },
  };
  const busyFrame = { baseline: work + bare, against: "no sameframe", unit: "ms" };
  yield {
    what: "Idle: work in a frame of 10,000 moving sprites",
    ours: work + attached,
    ...busyFrame,
    target: { atMost: 1.02 },
  };
  yield {
    what: "Its floor: that frame with one frame callback that posts to a worker",
    ours: work + floor,
    ...busyFrame,
  };
}
