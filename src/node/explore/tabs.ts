import type { Browser, BrowserContext, BrowserContextOptions, Page } from "playwright-core";
import type { Tab } from "../../replay/explore/tab.ts";
import type { ReplayClient } from "../../replay/replay-client.ts";
import { Assets } from "./assets.ts";
import { coverageOf } from "./coverage.ts";
import type { Guard } from "./guard.ts";
import { prepareForHang } from "./hang-stack.ts";
import { prepareWiping } from "./wipe.ts";

/** Attaches to a new page as the user's own page was attached, but on the stepped clock. */
export type Attach = (
  page: Page,
  unwatched: boolean,
) => Promise<ReplayClient & { goto(url: string): Promise<unknown> }>;

interface Setting {
  browser: Browser;
  url: string;
  context: BrowserContextOptions;
  guard: Guard;
  attach: Attach;
}

/** Opens the game again and again. A page that is wiped loads it in half the time of a new one. */
export class Tabs {
  readonly #setting: Setting;
  readonly #contexts = new Set<Promise<BrowserContext>>();
  readonly #wiped: Promise<Tab | undefined>[] = [];
  #isClosed = false;

  constructor(setting: Setting) {
    this.#setting = setting;
  }

  async open({ isNew = false, debug = false }): Promise<Tab> {
    return (isNew ? undefined : await this.#wiped.shift()) ?? this.#create(isNew, debug);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...this.#contexts].map((context) => this.#close(context)));
  }

  async #create(isNew: boolean, debug: boolean): Promise<Tab> {
    const { browser, url, guard, attach } = this.#setting;
    const options = { ...this.#setting.context, ...(await guard.contextOptions()) };
    if (this.#isClosed) throw new Error("The exploration has ended.");
    // Under Playwright Test a new context would get the project's saved login.
    const opening = browser.newContext({ ...options, storageState: { cookies: [], origins: [] } });
    this.#contexts.add(opening);
    const page = await (await opening).newPage();
    const assets = new Assets(page);
    let hasCrashed = false;
    page.on("crash", () => {
      hasCrashed = true;
    });
    // Their scripts must run before the runtime's.
    const [guarded, wipe, stack] = await Promise.all([
      guard.watch(page),
      prepareWiping(page, url),
      debug ? prepareForHang(page) : async () => undefined,
    ]);
    const game = await attach(page, !isNew);
    const coverage = coverageOf(page);
    const close = (): Promise<void> => this.#close(opening);
    const tab: Tab = {
      game,
      coverage,
      load: (from) => {
        assets.clear();
        return guarded.starting(() =>
          from ? game.replay(from, { url, to: 0, check: false }) : game.goto(url),
        );
      },
      takeFailedAssets: () => assets.takeFailed(),
      scripts: () => assets.scripts(),
      stack,
      get isCutOff() {
        return guarded.isCutOff();
      },
      get hasCrashed() {
        return hasCrashed;
      },
      release: () => {
        const wiping = Promise.all([wipe(), coverage.stop()]).then(() => tab);
        this.#wiped.push(wiping.catch(() => void close()));
      },
      close,
    };
    return tab;
  }

  async #close(opening: Promise<BrowserContext>): Promise<void> {
    await opening.then((context) => context.close()).catch(() => {});
    this.#contexts.delete(opening);
  }
}
