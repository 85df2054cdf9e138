/** The ways to look for a bug. Each gets a new page, and stops at its first finding. */
import { createRequire } from "node:module";
import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import { attach } from "sameframe/playwright";
import { type GameName, NEVER } from "./bugs.ts";
import { watch } from "./watch.ts";

export interface Search {
  page: Page;
  game: GameName;
  url: string;
  seconds: number;
  seed: number;
}

export interface Found {
  kind: string;
  /** Real time, with the shrinking for a contender that shrinks. */
  seconds: number;
  message?: string;
  inputs?: number;
}

async function explore({ page, game: name, url, seconds, seed }: Search) {
  const game = await attach(page, { clock: "stepped", seed });
  await game.goto(url);
  const never = NEVER[name].map((expression) => ({ expression }));
  const start = performance.now();
  const { findings } = await game.explore({ seconds, seed, never, maxFindings: 1 });
  return findings[0] && { ...findings[0], seconds: (performance.now() - start) / 1000 };
}

/** Repeats `play` until the game fails or the time is up. */
async function repeat(
  failure: Promise<string | undefined>,
  seconds: number,
  play: () => Promise<unknown>,
) {
  const start = performance.now();
  let over = false;
  const playing = (async () => {
    while (!over) await play();
  })();
  const kind = await Promise.race([
    failure,
    playing,
    sleep(seconds * 1000, undefined, { ref: false }),
  ]);
  over = true;
  return kind ? { kind, seconds: (performance.now() - start) / 1000 } : undefined;
}

/** With its default settings, on real time, in a page without sameframe. */
async function gremlins({ page, game, url, seconds }: Search) {
  const { failure } = await watch(page, game);
  await page.goto(url);
  await page.addScriptTag({ path: createRequire(import.meta.url).resolve("gremlins.js") });
  return repeat(failure, seconds, () => page.evaluate("gremlins.createHorde().unleash()"));
}

const KEYS = [
  ..."ArrowLeft ArrowRight ArrowUp ArrowDown Space Enter Escape ShiftLeft".split(" "),
  ...[..."WASDZXPR"].map((letter) => `Key${letter}`),
];

/** Clicks anywhere and presses of game keys for up to half a second, ten a second, fast-forwarded. */
async function random({ page, game: name, url, seconds, seed }: Search) {
  const game = await attach(page, { clock: "stepped", seed });
  const { failure } = await watch(page, name);
  await game.goto(url);
  let state = seed;
  const below = (bound: number) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
  return repeat(failure, seconds, () => {
    let frame = 0;
    const events = Array.from({ length: 100 }, () => {
      frame += 2 + below(9);
      if (below(2)) return { frame, x: below(640), y: below(480) };
      return { frame, key: KEYS[below(KEYS.length)], frames: 1 + below(30) };
    });
    return game.call("play_input", { timeline: { version: 1, events } });
  });
}

export const CONTENDERS: Record<string, (search: Search) => Promise<Found | undefined>> = {
  explore,
  gremlins,
  random,
};
