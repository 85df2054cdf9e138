import type {
  Browser,
  BrowserType,
  LaunchOptions,
  PlaywrightWorkerOptions,
} from "@playwright/test";
import { browserForTests, withBrowserFlags } from "../../browser.ts";

/** The browser that we chose for this worker process, if the project chose none. */
let found: string | undefined;
/** What `forGames` gave last. */
let completed: LaunchOptions | undefined;

/** Chromium's options with our flags and, if the project chooses no browser, the one that we find. */
export async function forGames(
  options: LaunchOptions,
  project: Partial<PlaywrightWorkerOptions>,
): Promise<LaunchOptions> {
  const { args, executablePath, channel = project.channel } = options;
  found = executablePath || channel || project.connectOptions ? undefined : await browserForTests();
  completed = { ...options, executablePath: executablePath ?? found, args: withBrowserFlags(args) };
  return completed;
}

/**
 * `test.use({ launchOptions })` in a test file replaces the fixture that calls `forGames`, and no
 * public fixture lies between that and the launch. So the launch itself is given what is missing.
 */
export async function completeAtLaunch(
  chromium: BrowserType,
  options: LaunchOptions,
  project: Partial<PlaywrightWorkerOptions>,
): Promise<void> {
  if (options === completed) return;
  const { args, executablePath } = await forGames(options, project);
  const launch = chromium.launch.bind(chromium);
  chromium.launch = (given = { args, executablePath }): Promise<Browser> => launch(given);
}

/**
 * A `channel` that a test file sets is not known yet when `forGames` chooses a browser, and the
 * chosen path then wins over it. Such a test must not run in the wrong browser unnoticed.
 */
export function refuseIgnoredChannel(channel: string | undefined): void {
  if (!channel || !found) return;
  throw new Error(
    `${found} was launched, not "${channel}". Set the channel in the config's \`use\`.`,
  );
}
