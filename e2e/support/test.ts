import { test as base } from "@playwright/test";
import { type AttachOptions, attach, type Game } from "sameframe/playwright";
import { type Site, startSite } from "./site.ts";

export { expect } from "@playwright/test";

interface Fixtures {
  captureDir: string;
  /** Attaches to the test's page, loads `html` in it, and waits until the game is ready. */
  open(html: string, options?: AttachOptions): Promise<Game>;
}

const inChromium = base.extend<Fixtures, { site: Site }>({
  site: [
    async ({ browserName: _ }, use) => {
      const site = await startSite();
      await use(site);
      site.close();
    },
    { scope: "worker" },
  ],
  captureDir: async ({ site: _ }, use, testInfo) => use(testInfo.outputPath("captures")),
  open: async ({ page, site, captureDir }, use) =>
    use(async (html, options) => {
      const game = await attach(page, { captureDir, ...options });
      await game.goto(site.page(html));
      return game;
    }),
});

export const isFirefox = process.env.E2E_BROWSER === "firefox";

export const test: typeof inChromium = isFirefox
  ? inChromium.extend((await import("./in-firefox.ts")).IN_FIREFOX)
  : inChromium;

/** Resolves once `count` more frames have run. */
export async function runFrames(game: Game, count: number) {
  const { value } = await game.call("get_value", { member: "Time.frameCount" });
  await game.waitFor({
    member: "Time.frameCount",
    op: "greaterThan",
    value: Number(value) + count - 1,
  });
}

/** Lets real time pass in the game's own terms: a wait that can only time out. */
export async function idle(game: Game, seconds: number) {
  const condition = { member: "Time.frameCount", value: -1 };
  await game.call("wait_for", { condition, timeout_s: seconds });
}
