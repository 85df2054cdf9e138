import { test as base } from "sameframe/playwright";
import { serveGame } from "../support/games.ts";
import { startSite } from "../support/site.ts";

export { expect } from "sameframe/playwright";

/** Serves a production build of the demo. In your project, `webServer` in the config does this. */
export const test = base.extend<object, { demoUrl: string }>({
  demoUrl: [
    async ({ browserName: _ }, use) => {
      const site = await startSite();
      await use(await serveGame(site, "demo"));
      site.close();
    },
    { scope: "worker" },
  ],
  baseURL: ({ demoUrl }, use) => use(demoUrl),
});
