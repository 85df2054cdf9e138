import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { recordingText } from "sameframe/client";
import { attach } from "sameframe/playwright";
import { counterGame } from "../e2e/support/counter-game.ts";
import { startDemo } from "../e2e/support/demo.ts";
import { canvasGame, pixiGame } from "../e2e/support/pages.ts";
import { CLI } from "../e2e/support/project.ts";
import { recordingOf } from "../e2e/support/recordings.ts";
import type { Lab } from "./lab.ts";
import { median, type Row, timed } from "./measure.ts";

/** `SCALE=0.1` gives a quick look. */
const SCALE = Number(process.env.SCALE ?? 1);
const MINUTE = 3600 * SCALE;

export default async function* (lab: Lab): AsyncIterable<Row> {
  yield* demo(lab);
  await lab.clear();
  yield* hourOfMouse(lab);
  await lab.clear();
  yield* onePixel(lab);
}

async function* demo(lab: Lab): AsyncIterable<Row> {
  const cache = mkdtempSync(path.join(os.tmpdir(), "sameframe-bench-"));
  const { url, close } = await startDemo(cache);
  try {
    const game = await attach(await lab.browser.newPage(), { clock: "stepped" });
    await game.goto(url, { timeout: 120_000 });
    // Enter starts a match, and the next one when that is over.
    const keys = ["Enter", "ArrowLeft", "Space", "ArrowRight", "ArrowUp", "Space", "ArrowDown"];
    const events = Array.from({ length: (5 * MINUTE) / 20 }, (_, index) => ({
      frame: index * 20,
      key: keys[index % keys.length],
      frames: 18,
    }));
    const { endFrame } = await game.call("play_input", { timeline: { version: 1, events } });
    const samples: number[] = [];
    for (let round = 0; round < 3; round++)
      samples.push(await timed(() => game.seek(endFrame - 1 - round)));
    yield {
      what: `Seeking to the end of ${5 * SCALE} minutes of the demo, from a page load`,
      ours: median(samples) / 1000,
      baseline: endFrame / 60,
      against: "Playing them",
      unit: "s",
      target: { atMost: 1 / 50 },
    };
  } finally {
    await close();
    rmSync(cache, { recursive: true, force: true });
  }
}

/** The mouse moves on every frame, to hundredths of a pixel, and clicks twice a second. */
async function* hourOfMouse(lab: Lab): AsyncIterable<Row> {
  const sum =
    "state.sum = 0; addEventListener('pointermove', (event) => (state.sum += event.clientX))";
  const game = await lab.open(counterGame(sum), { clock: "stepped" });
  for (let minute = 0; minute < 60; minute++) {
    const events = Array.from({ length: MINUTE }, (_, frame) => ({
      frame,
      action: frame % 30 === 0 ? ("click" as const) : ("move" as const),
      x: 640 + 500 * Math.sin((minute * MINUTE + frame) / 37),
      y: 360 + 250 * Math.cos((minute * MINUTE + frame) / 53),
    }));
    const first = Number((await game.status()).frame) + 1;
    const absolute = events.map((event) => ({ ...event, frame: first + event.frame }));
    await game.call("play_input", { timeline: { version: 1, absolute: true, events: absolute } });
  }
  const text = recordingText(await game.recording());
  const what = `${60 * SCALE} minutes of mouse play`;
  const size = { ours: text.length / 1e6, baseline: 10 * SCALE, unit: "MB" };
  yield { what: `${what}, saved`, ...size, against: "The bound", target: { atMost: 1 } };

  const played = await game.value("state.sum");
  const took = await timed(() => game.replay(text));
  if ((await game.value("state.sum")) !== played)
    throw new Error("The replay ended in another state.");
  yield {
    what: `${what}, replayed`,
    ours: took / 1000,
    baseline: MINUTE,
    against: "Playing them",
    unit: "s",
  };
}

/** Games of 640x360 with 50 moving squares. On its `updates`th update each shows one more pixel. */
const BUILDS = {
  "Canvas 2D": (updates: number) =>
    canvasGame(`Object.assign(context.canvas, { width: 640, height: 360 });
      let count = 0;
      onFrame(() => {
        context.fillStyle = "#000";
        context.fillRect(0, 0, 640, 360);
        context.fillStyle = "#fff";
        for (let at = 0; at < 50; at++) context.fillRect((count + at * 13) % 640, at * 6, 8, 8);
        if (++count === ${updates}) context.fillRect(5, 350, 1, 1);
      });`),
  Pixi: (updates: number) =>
    pixiGame(
      `const squares = Array.from({ length: 50 }, (_, at) => box("Square", 0xffffff, 0, at * 6, 8));
      const pixel = box("Pixel", 0xffffff, 5, 350, 1);
      let count = 0;
      app.ticker.add(() => {
        for (const [at, square] of squares.entries()) square.x = (count + at * 13) % 640;
        pixel.visible = ++count === ${updates};
      });`,
      { init: { width: 640, height: 360 } },
    ),
};

/** The pixel shows on one frame only, just before the end, so every frame must be compared. */
async function* onePixel({ site }: Lab): AsyncIterable<Row> {
  const folder = mkdtempSync(path.join(os.tmpdir(), "sameframe-bench-"));
  const [end, planted] = [5 * MINUTE, 5 * MINUTE - 7];
  try {
    for (const [engine, build] of Object.entries(BUILDS)) {
      const fields = { url: site.page(build(0)), viewport: { width: 640, height: 360 } };
      writeFileSync(
        path.join(folder, "run.json"),
        JSON.stringify(recordingOf([[end, []]], fields)),
      );
      const argv = [CLI, "replay", "run.json", "--against", site.page(build(planted)), "--json"];
      let output = "";
      const took = await timed(async () => {
        output = await new Promise((resolve) => {
          execFile(process.execPath, argv, { cwd: folder }, (_, stdout) => resolve(stdout));
        });
      });
      const { firstDifferentFrame, pixels } = JSON.parse(output);
      if (firstDifferentFrame !== planted || pixels !== 1) throw new Error(output);
      yield {
        what: `Finding the one frame of ${5 * SCALE} minutes on which a pixel differs, ${engine}`,
        ours: took / 1000,
        baseline: end / 60,
        against: "Playing them",
        unit: "s",
      };
    }
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
