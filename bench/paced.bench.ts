import { setTimeout as pause } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { Worker } from "node:worker_threads";
import type { Page } from "playwright-core";
import type { Game } from "sameframe/playwright";
import { serveGame } from "../e2e/support/games.ts";
import { canvasGame } from "../e2e/support/pages.ts";
import { playAndReplay } from "../e2e/support/person.ts";
import type { Lab } from "./lab.ts";
import { type Row, sideBySide } from "./measure.ts";
import { servePlanted } from "./planted/serve.ts";

const FRAME_MS = 1000 / 60;
const PLAYS = Number(process.env.PLAYS ?? 20);
const ROUNDS = Number(process.env.ROUNDS ?? 7);
const FRAMES = 120;

const STYLES = {
  async "five key presses a second"({ keyboard }: Page) {
    for (let press = 0; press < FRAMES / 12; press++) {
      await keyboard.press("KeyD", { delay: 100 });
      await pause(100);
    }
  },
  // The browser answers each move on its next frame.
  async "a mouse that moves on every frame"({ mouse }: Page) {
    for (let move = 0; move < FRAMES; move++) await mouse.move(move % 60, move % 40);
  },
};

/** The main thread's processor time for each frame, while `play` goes on. */
async function costOfFrame(game: Game, play: (page: Page) => Promise<void>) {
  const { page } = game;
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const read = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    const seconds = metrics.find(({ name }) => name === "ThreadTime").value;
    return { ms: seconds * 1000, frame: (await game.status()).frame };
  };
  await game.call("editor_play");
  const before = await read();
  await play(page);
  const after = await read();
  await game.call("editor_pause");
  await session.detach();
  return (after.ms - before.ms) / (after.frame - before.frame);
}

async function* cost(lab: Lab): AsyncIterable<Row> {
  const html = canvasGame(`onpointermove = ({ x }) => (state.x = x);
    onFrame(() => { context.clearRect(0, 0, 64, 48); context.fillRect(state.x, 0, 8, 8); });`);
  const games = [await lab.open(html, { clock: "paced" }), await lab.open(html)];
  for (const game of games) await game.call("editor_pause");
  for (const [style, play] of Object.entries(STYLES)) {
    const [paced, realtime] = await sideBySide(
      ROUNDS,
      ...games.map((game) => () => costOfFrame(game, play)),
    );
    yield {
      what: `Paced: work that pacing and recording add to a frame of real time, with ${style}`,
      ours: paced - realtime,
      baseline: FRAME_MS,
      against: "a frame at 60 Hz",
      unit: "ms",
      target: { atMost: 0.02 },
    };
  }
  await lab.clear();
}

async function* replays({ browser, site }: Lab): AsyncIterable<Row> {
  const games = {
    Pixi: await serveGame(site, "gems"),
    Phaser: await servePlanted(site, "hop"),
    "three.js and the DOM": await servePlanted(site, "drift"),
    "Canvas 2D": await serveGame(site, "runner"),
  };
  for (const [engine, url] of Object.entries(games)) {
    let same = 0;
    for (let seed = 1; seed <= PLAYS; seed++) {
      const { played, replayed } = await playAndReplay(browser, url, { seed, introFrames: 150 });
      same += Number(isDeepStrictEqual(replayed, [played]));
    }
    yield {
      what: `Paced, ${engine}: random play on a busy CPU that replays to the same scene, pixels and crash`,
      ours: same,
      baseline: PLAYS,
      against: "played",
      unit: "runs",
      target: { atLeast: 1 },
    };
  }
}

export default async function* (lab: Lab): AsyncIterable<Row> {
  yield* cost(lab);
  if (PLAYS === 0) return;
  const load = new Worker("for (;;);", { eval: true });
  try {
    yield* replays(lab);
  } finally {
    await load.terminate();
  }
}
