/**
 * Knows a failure, for the contenders that cannot tell one by themselves. It shares no code with
 * `explore`, and is told where these games keep their objects.
 */
import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import { type GameName, type Kind, NEVER } from "./bugs.ts";

const HANG_MS = 8000;
const DEAD_FRAMES = 120;

const watcher = (game: GameName) => `{
  const request = requestAnimationFrame.bind(window), log = console.debug;
  const fail = (kind) => log("failure:" + kind);
  let [drawn, idleFrames] = [0, 0];
  // The gremlins' own scripts throw too.
  addEventListener("error", ({ filename }) => filename.includes("/module-") && fail("error"));
  addEventListener("unhandledrejection", () => fail("rejection"));
  request(function check() {
    // Frame requests would not tell, since the gremlins make their own.
    const now = window.drift?.renderer.info.render.frame;
    [drawn, idleFrames] = [now, now && now === drawn ? idleFrames + 1 : 0];
    if (idleFrames > ${DEAD_FRAMES}) return fail("dead loop");
    if (${NEVER[game].join(" || ") || false}) return fail("never");
    if (window.drift && Number.isNaN(drift.ship.position.x + drift.comet.position.x)) return fail("NaN");
    request(check);
  });
}`;

/** Call it before the game loads. `failure` gives the first, or nothing once the page is closed. */
export async function watch(page: Page, game: GameName) {
  await page.addInitScript(watcher(game));
  const failure = new Promise<Kind | undefined>((resolve) => {
    page.on("console", (message) => {
      const [, kind] = message.text().match(/^failure:(.+)/) ?? [];
      if (kind) resolve(kind as Kind);
    });
    page.on("response", (response) => response.status() >= 400 && resolve("asset"));
    page.on("close", () => resolve(undefined));
    void hangs(page).then((hung) => hung && resolve("hang"));
  });
  return { failure };
}

async function hangs(page: Page) {
  while (!page.isClosed()) {
    const answer = page.evaluate("0").catch(() => {});
    if (await Promise.race([answer, sleep(HANG_MS, true, { ref: false })])) return true;
    await sleep(500);
  }
  return false;
}
