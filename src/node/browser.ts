import { existsSync } from "node:fs";
import type { Browser, BrowserType, LaunchOptions } from "playwright-core";
import which from "which";
import { CommandError } from "../protocol/command-error.ts";

const SETTING = "SAMEFRAME_BROWSER";
const ON_PATH = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];

/** Chromium flags under which screenshots repeat. */
export const BROWSER_FLAGS: readonly string[] = [
  // Redrawing only what changed leaves edge pixels that depend on which frames were shown before.
  "--disable-partial-raster",
];

export function withBrowserFlags(args: readonly string[] = []): string[] {
  return [...BROWSER_FLAGS.filter((flag) => !args.includes(flag)), ...args];
}

/** The path of a Chromium: the one that the setting names, Playwright's own, or one on PATH. */
export async function findBrowser(): Promise<string | undefined> {
  const chosen = process.env[SETTING]?.trim();
  if (chosen) {
    const found = await which(chosen, { nothrow: true });
    if (found) return found;
    throw new CommandError(
      "no_browser",
      `${SETTING} is "${chosen}", which is not a program. Correct it or unset it.`,
    );
  }
  const { chromium } = await playwright();
  if (existsSync(chromium.executablePath())) return chromium.executablePath();
  return browserOnPath();
}

export function browserOnPath(): string | undefined {
  return ON_PATH.map((name) => which.sync(name, { nothrow: true })).find((found) => found !== null);
}

/** What Playwright Test should launch, or none if its own choice will do. */
export async function browserForTests(): Promise<string | undefined> {
  const own = (await playwright()).chromium.executablePath();
  // Playwright's headless shell may be installed without the full browser, and it gives no path to it.
  const headlessShell = own.replace(/chromium-(\d+)[\\/].*$/, "chromium_headless_shell-$1");
  if (!process.env[SETTING]?.trim() && existsSync(headlessShell)) return undefined;
  return findBrowser();
}

/** Launches the browser that `findBrowser` finds. It has WebGL even with no GPU. */
export async function launchBrowser(options: LaunchOptions = {}): Promise<Browser> {
  const executablePath = options.executablePath ?? (await findBrowser());
  if (!executablePath) {
    const message = `No Chromium was found. Run "npx playwright-core install chromium", or set ${SETTING}.`;
    throw new CommandError("no_browser", message);
  }
  const { chromium } = await playwright();
  return chromium.launch({
    ...options,
    executablePath,
    args: withBrowserFlags(options.args),
  });
}

/** It is an optional peer, so a project may not have it. */
async function playwright(): Promise<{ chromium: BrowserType }> {
  try {
    return await import("playwright-core");
  } catch (thrown) {
    if ((thrown as NodeJS.ErrnoException).code !== "ERR_MODULE_NOT_FOUND") throw thrown;
    const message = 'Launching a browser needs Playwright. Run "npm install -D playwright-core".';
    throw new CommandError("no_browser", message);
  }
}
