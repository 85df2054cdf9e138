import { test as base } from "sameframe/playwright";
import { type Site, startSite } from "../support/site.ts";

export const test = base.extend<{ open(html: string): Promise<unknown> }, { site: Site }>({
  site: [
    async ({ browserName: _ }, use) => {
      const site = await startSite();
      await use(site);
      site.close();
    },
    { scope: "worker" },
  ],
  open: ({ game, site }, use) => use((html) => game.goto(site.page(html))),
});
