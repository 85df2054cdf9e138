import { createHash } from "node:crypto";
import { setTimeout as pause } from "node:timers/promises";
import type { Browser } from "@playwright/test";
import { entriesOf } from "sameframe/client";
import { attach, type Game } from "sameframe/playwright";

const KEYS = ["ArrowLeft", "ArrowRight", "ArrowUp", "Space", "KeyW", "KeyA", "KeyD", "Enter"];
const VIEWPORT = { width: 800, height: 600 };

/** Any game throws in a frame soon after this key, by a delay that depends on all its play so far. */
const CRASH = `addEventListener("keydown", ({ code }) => {
  const crash = () => requestAnimationFrame(() => { throw new Error("planted crash"); });
  if (code === "KeyK") setTimeout(crash, Math.random() * 50);
});`;

async function openTab(browser: Browser, clock: "paced" | "stepped") {
  const page = await browser.newPage({ viewport: VIEWPORT, hasTouch: true });
  const game = await attach(page, { clock });
  await page.addInitScript(CRASH);
  return game;
}

/** Where the game can be pressed, in the viewport. */
async function buttonsOf(game: Game) {
  const { pressable, dom } = await game.call("describe_scene");
  const origin: DOMRect = await game.page.evaluate(
    `[...document.querySelectorAll("canvas")].find((each) => each.offsetWidth)?.getBoundingClientRect().toJSON() ?? { x: 0, y: 0 }`,
  );
  return [...(pressable ?? []), ...(dom ?? []).filter((each) => each.pressable)]
    .filter(({ x }) => x !== undefined)
    .map(({ x, y }) => ({ x: origin.x + x, y: origin.y + y }));
}

/** Real, trusted input of every kind. What it does follows `seed`, and when it lands follows nothing. */
async function playAtRandom(game: Game, seed: number, actions: number) {
  const { keyboard, mouse, touchscreen } = game.page;
  const random = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  const pick = <Item>(items: Item[]) => items[Math.floor(random() * items.length)];
  const anywhere = () => ({ x: random() * VIEWPORT.width, y: random() * VIEWPORT.height });
  const button = async () => pick(await buttonsOf(game)) ?? anywhere();
  const at = ({ x, y }) => [x, y] as const;
  const moves = [
    async () => mouse.click(...at(await button()), { delay: random() * 60 }),
    async () => touchscreen.tap(...at(await button())),
    () => keyboard.press("Space", { delay: random() * 60 }),
    () => keyboard.down(pick(KEYS)),
    () => keyboard.down(pick(KEYS)),
    () => keyboard.up(pick(KEYS)),
    () => mouse.move(...at(anywhere()), { steps: 3 }),
    () => mouse.wheel(0, random() * 200 - 100),
    async () => {
      await mouse.move(...at(await button()));
      await mouse.down();
      await mouse.move(...at(anywhere()), { steps: 3 });
      await mouse.up();
    },
  ];
  for (let action = 0; action < actions; action++) {
    await (moves[action] ?? pick(moves))();
    await pause(random() * 50);
  }
}

async function endingOf(game: Game) {
  const recording = await game.recording();
  const crashes = entriesOf(recording).filter((entry) => "error" in entry);
  const { base64 } = await game.capture({ source: "camera" });
  return {
    frame: (await game.status()).frame,
    crashes,
    // An object gets its id when it is first looked at.
    scene: JSON.stringify(await game.call("describe_scene")).replace(/"instanceId":\d+/g, ""),
    pixels: createHash("sha1").update(`${base64}`).digest("hex"),
    nextRandom: await game.page.evaluate("Math.random()"),
  };
}

/** Plays `url` as a person does, ending in a crash, and replays that on the stepped clock. */
export async function playAndReplay(
  browser: Browser,
  url: string,
  { seed = 1, actions = 30, replays = 1, introFrames = 0 } = {},
) {
  const game = await openTab(browser, "paced");
  await game.goto(url, { timeout: 120_000 });
  if (introFrames > 0) {
    await game.step(introFrames);
    await game.call("editor_play");
  }
  await playAtRandom(game, seed * 7919, actions);
  const crashed = game.page.waitForEvent("pageerror", ({ message }) => message === "planted crash");
  await game.page.keyboard.press("KeyK");
  await crashed;
  await game.call("editor_pause");
  const recording = await game.recording();
  const played = await endingOf(game);
  await game.page.close();

  const replayed = [];
  const other = await openTab(browser, "stepped");
  while (replayed.length < replays) {
    await other.replay(recording, { timeout: 120_000 });
    replayed.push(await endingOf(other));
  }
  await other.page.close();
  return { recording, played, replayed };
}
