import { createHash } from "node:crypto";
import { attach } from "sameframe/playwright";
import { serveGame } from "./games.ts";

const step = (game, frames) => game.call("editor_step", { frames });
const pointer = (game, parameters) => game.call("simulate_pointer", parameters);

/** For each game: its input, and an expression for its state. */
export const SESSIONS = {
  gems: {
    async play(game) {
      await step(game, 130);
      await pointer(game, { x: 320, y: 350 });
      await step(game, 60);
      await pointer(game, { x: 162, y: 110, action: "drag", to: { x: 162, y: 58 } });
    },
    state: "[stage.children[0].stats.score, stage.children[0].secondsLeft]",
  },
  runner: {
    async play(game) {
      await step(game, 100);
      await game.call("simulate_key", { key: "Space", action: "down" });
    },
    state: "game",
  },
  orbit: { play: (game) => pointer(game, { x: 240, y: 180 }), state: "game" },
  demo: {
    async play(game) {
      await game.call("editor_play");
      await game.call("simulate_key", { key: "ArrowLeft", frames: 30 });
    },
    state: "MatchManager.Instance",
  },
};

/** Plays a game up to frame 300 with its files delayed at random, and says how it ended. */
export async function replay(browser, site, name, { pixi, mostDelayMs = 60, ...options } = {}) {
  const page = await browser.newPage();
  const game = await attach(page, { clock: "stepped", ...options });
  const delay = () => Math.random() ** 3 * mostDelayMs;
  const ready = await game.goto(await serveGame(site, name, { delay, pixi }));
  await SESSIONS[name].play(game);
  const { capture } = await game.waitFor(
    { member: "Time.frameCount", value: 300 },
    { timeout_s: 10, on_met: { capture: {} } },
  );
  const code = `JSON.stringify([${SESSIONS[name].state}, Date.now(), Math.random()])`;
  const state = await game.call("eval", { code });
  const { clockWarnings, uncontrolled } = await game.status();
  await page.close();
  const image = createHash("sha256").update(capture.base64).digest("hex");
  return {
    outcome: { readyFrame: ready.frame, image, state, clockWarnings, uncontrolled },
    capture,
  };
}
