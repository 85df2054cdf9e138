import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import type { Transport } from "../../client/transport.ts";
import { CommandError, isCommandError, messageOf } from "../../protocol/command-error.ts";
import type { Size } from "../../protocol/image.ts";
import { launchBrowser } from "../browser.ts";
import { type AttachOptions, Game, openTransport } from "../playwright/attach.ts";
import { locate } from "./locate.ts";

export interface OpenOptions extends AttachOptions {
  viewport?: Size;
  context?: BrowserContextOptions;
}

export interface GameTab {
  game: Game;
  transport: Transport;
  url: string;
  /** Navigates. Resolves with a warning if the page loaded but the game did not become ready. */
  load(): Promise<string | undefined>;
  /** Resolves when the page is closed. Rejects if it crashes or its browser dies. */
  ended(): Promise<void>;
}

/** A browser for one game. Each tab has a fresh profile. */
export interface GameBrowser {
  url: string;
  /** The folder that is served there, if one is. */
  folder?: string;
  newTab(options: OpenOptions): Promise<GameTab>;
  close(): Promise<void>;
}

export type OpenGame = GameTab & Pick<GameBrowser, "close" | "folder">;

const NOT_READY = new Set(["timeout", "start_failed"]);

/** Launches a browser for a URL, a folder or an HTML file. The game needs no edits. */
export async function openBrowser(where: string, headed = false): Promise<GameBrowser> {
  const { url, folder, close: stopServing } = await locate(where);
  const browser = await launch(headed).catch((thrown: unknown) => {
    stopServing();
    throw thrown;
  });
  return {
    url,
    folder,
    async newTab({ viewport, context, ...options }) {
      const page = await browser.newPage({ viewport, ...context, bypassCSP: true });
      const transport = await openTransport(page, options);
      const game = new Game(page, transport);
      return { game, transport, url, load: () => load(game, url), ended: () => ended(page) };
    },
    close: () => browser.close().finally(stopServing),
  };
}

/** A browser with one tab. */
export async function openGame(
  where: string,
  options: OpenOptions,
  headed?: boolean,
): Promise<OpenGame> {
  const { newTab, close, folder } = await openBrowser(where, headed);
  try {
    return { ...(await newTab(options)), close, folder };
  } catch (thrown) {
    await close();
    throw thrown;
  }
}

/** In Chromium's sandbox wherever that can start, since the game may be anyone's. */
async function launch(headed: boolean): Promise<Browser> {
  const { DISPLAY, WAYLAND_DISPLAY } = process.env;
  if (headed && process.platform === "linux" && !DISPLAY && !WAYLAND_DISPLAY) {
    const message = "A window needs a display, and DISPLAY is not set. Use xvfb-run.";
    throw new CommandError("invalid_usage", message);
  }
  // The caller stops in order: first the answers, then the browser.
  const signals = { handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false };
  const options = { headless: !headed, ...signals };
  if (process.getuid?.() === 0) return launchBrowser(options);
  return launchBrowser({ ...options, chromiumSandbox: true }).catch(async () => {
    const browser = await launchBrowser(options);
    console.error("warning: Chromium's sandbox cannot start here, so the game runs without it.");
    return browser;
  });
}

async function ended(page: Page): Promise<void> {
  try {
    // This rejects if the page crashes.
    if (!page.isClosed()) await page.waitForEvent("close", { timeout: 0 });
    // A browser that dies closes its pages too, but answers nothing after.
    await page.context().browser()?.newContext();
  } catch {
    const message = "The game's page crashed, or its browser quit. Run the command again.";
    throw new CommandError("browser_died", message);
  }
}

async function load(game: Game, url: string): Promise<string | undefined> {
  try {
    await game.goto(url);
    return undefined;
  } catch (thrown) {
    if (isCommandError(thrown) && NOT_READY.has(thrown.errorCode)) return thrown.message;
    if (isCommandError(thrown)) throw thrown;
    const [reason] = messageOf(thrown).replace("page.goto: ", "").split("\n");
    const message = `Could not load the game: ${reason}. Check the URL, and that its server runs.`;
    throw new CommandError("page_not_loaded", message);
  }
}
