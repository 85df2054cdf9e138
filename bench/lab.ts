import type { Browser, BrowserContextOptions } from "playwright-core";
import { type AttachOptions, attach } from "sameframe/playwright";
import type { Site } from "../e2e/support/site.ts";

/** What a suite gets: pages that are closed when it ends. */
export class Lab {
  constructor(
    readonly browser: Browser,
    readonly site: Site,
  ) {}

  /** `html` with sameframe attached. */
  async open(html: string, options: AttachOptions = {}, context: BrowserContextOptions = {}) {
    const game = await attach(await this.browser.newPage(context), options);
    await game.goto(this.site.page(html), { timeout: 120_000 });
    return game;
  }

  /** `html` in plain Playwright. */
  async openBare(html: string, context: BrowserContextOptions = {}) {
    const page = await this.browser.newPage(context);
    await page.goto(this.site.page(html));
    return page;
  }

  async clear() {
    for (const context of this.browser.contexts()) await context.close();
  }
}
