import { mkdtempSync, rmSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { recordingText } from "sameframe/client";
import { attach } from "sameframe/playwright";
import { counterGame } from "../e2e/support/counter-game.ts";
import { startDemo } from "../e2e/support/demo.ts";
import type { Lab } from "./lab.ts";
import { median, type Row, timed } from "./measure.ts";

/** `SCALE=0.1` gives a quick look. */
const SCALE = Number(process.env.SCALE ?? 1);
const MINUTE = 3600 * SCALE;

export default async function* (lab: Lab): AsyncIterable<Row> {
  yield* demo(lab);
  await lab.clear();
  yield* hourOfMouse(lab);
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
