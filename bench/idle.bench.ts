import type { Page } from "playwright-core";
import { pixiGame } from "../e2e/support/pages.ts";
import type { Lab } from "./lab.ts";
import { median, type Row, sideBySide } from "./measure.ts";

const FRAME_MS = 1000 / 60;
const FRAMES = 30;
const ROUNDS = 10;

// The game's own work differs by more than 2% from one run to the next, so it is marked and left
// out of the comparison. Pixi's class is marked, which keeps the adapter's hooks outside. Nothing is
// drawn or shown, since software WebGL on the other core makes this one's time unsteady.
const GAME = pixiGame(
  `app.canvas.style.visibility = "hidden";
  app.renderer.gl.drawElements = app.renderer.gl.clear = () => {};
  for (let index = 0; index < 10_000; index++) box("", index * 1663, index % 200, index / 100, 1);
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
    window.tell?.();
    performance.mark("work");
    for (const child of app.stage.children) child.rotation += 0.01;
    render.call(this, options);
    performance.mark("rest");
    window.done();
  };
  const app =`,
);

/** The least that can say on which frame the game hung, and act at a frame's end. */
const FLOOR = `<script>
  const worker = new Worker(URL.createObjectURL(new Blob(["onmessage = () => {}"])));
  window.tell = () => { worker.postMessage(1); requestAnimationFrame(() => {}); };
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
  const kinds = [
    async () => (await lab.open(GAME)).page,
    () => lab.openBare(GAME + FLOOR),
    () => lab.openBare(GAME),
  ];
  // Two of each, in mirrored order, since like pages differ a little by their place.
  const pages: Page[] = [];
  for (const open of [...kinds, ...kinds.toReversed()]) pages.push(await open());
  for (const page of pages) await page.waitForFunction("!!window.state?.run");
  const works: number[] = [];
  const rests = await sideBySide(
    ROUNDS,
    ...pages.map((page) => async () => {
      const { work, rest } = await timesOf(lab, page);
      works.push(work);
      return rest;
    }),
  );
  const [attached, floor, bare] = kinds.map((_, at) => (rests[at] + rests.at(-1 - at)) / 2);
  yield {
    what: "Idle: work added to each frame",
    ours: attached - bare,
    baseline: FRAME_MS,
    against: "a frame at 60 Hz",
    unit: "ms",
    target: { atMost: 0.02 },
  };
  const work = median(works);
  const busyFrame = { baseline: work + bare, against: "no sameframe", unit: "ms" };
  yield {
    what: "Idle: work in a frame of 10,000 moving sprites",
    ours: work + attached,
    ...busyFrame,
    target: { atMost: 1.02 },
  };
  yield {
    what: "Its floor: that frame with one message to a worker and one more frame callback",
    ours: work + floor,
    ...busyFrame,
  };
}
