import { readFile } from "node:fs/promises";
import type { Browser, Page } from "playwright-core";
import { type Client, type Connection, connect, type Envelope } from "sameframe/client";
import { attach, type Game } from "sameframe/playwright";
import { Project } from "../../e2e/support/project.ts";
import { type ClockName, PAGE_SPY, SECOND_ANSWER, soakGame, WORKER_SPY } from "./game.ts";

export const DOORS = ["Playwright", "console", "connect()"] as const;
export type Door = (typeof DOORS)[number];

export interface Request {
  command: string;
  parameters?: object;
  timeout?: number;
}

const PIXI = new URL("../../node_modules/pixi.js/dist/pixi.min.js", import.meta.url);

/** One game under a dev server, and the three ways to it. */
export class Rig {
  game!: Game;
  connection!: Connection;
  readonly #project = new Project();
  #url = "";

  constructor(
    readonly browser: Browser,
    readonly clock: ClockName,
    readonly complain: (problem: string) => void,
  ) {}

  get page(): Page {
    return this.game.page;
  }

  get worker() {
    return this.page.workers().findLast((worker) => worker.url().startsWith("blob:"));
  }

  async start() {
    this.#project.write({
      "index.html": `<!doctype html><html><head><link rel="icon" href="data:,"></head><body style="margin: 0">${soakGame(this.clock)}</body></html>`,
      "public/pixi.js": await readFile(PIXI, "utf8"),
    });
    this.#url = (await this.#project.serve()).url;
    this.connection = await connect({ cwd: this.#project.root });
    await this.openPage();
  }

  async openPage() {
    const page = await this.browser.newPage({ viewport: { width: 200, height: 100 } });
    page.on("worker", (worker) => worker.evaluate(WORKER_SPY).catch(() => {}));
    page.on("pageerror", (error) => this.complain(`The page threw: ${error.stack}`));
    page.on(
      "console",
      (line) => line.text().startsWith(SECOND_ANSWER) && this.complain(line.text()),
    );
    await page.addInitScript(PAGE_SPY);
    const game = await attach(page, {
      clock: this.clock,
      captureDir: this.#project.path("captures"),
    });
    await game.goto(this.#url);
    this.game = game;
    await this.connection.ready();
  }

  /** Undefined for the console's, which lives in the page. */
  client(door: Door): Client | undefined {
    return { Playwright: this.game, console: undefined, "connect()": this.connection }[door];
  }

  /** Sends the requests in one turn, and cancels them after `cancelAfterMs` if that is given. */
  async send(door: Door, requests: Request[], cancelAfterMs?: number): Promise<Envelope[]> {
    const sendAll = ([all, after]: [Request[], number?], client = globalThis.sameframe) => {
      // In the page, `AbortSignal.timeout` would wait for game time, which a command can hold still.
      const { setTimeout } = globalThis[Symbol.for("sameframe.natives")] ?? globalThis;
      const cancel = new AbortController();
      if (after !== undefined) setTimeout(cancel.abort.bind(cancel), after);
      const signal = after === undefined ? undefined : cancel.signal;
      return Promise.all(all.map((request) => client.exec(request, { signal, whenReady: true })));
    };
    const client = this.client(door);
    if (client) return sendAll([requests, cancelAfterMs], client);
    // The console's client ends with its page, and then there is nobody to answer.
    return this.page
      .evaluate(sendAll, [requests, cancelAfterMs])
      .catch(({ message }) =>
        requests.map(() => ({ success: false, errorCode: "console_gone", error: message })),
      );
  }

  async close() {
    await this.connection?.close();
    await this.game?.page.close();
    await this.#project.remove();
  }
}
