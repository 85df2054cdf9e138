import type { LaunchOptions, PlaywrightWorkerOptions } from "@playwright/test";
import { browserForTests, withBrowserFlags } from "../../browser.ts";

let found: string | undefined;

/** Chromium's options with our flags and, if the project chooses no browser, the one that we find. */
export async function forGames(
  options: LaunchOptions,
  project: Partial<PlaywrightWorkerOptions>,
): Promise<LaunchOptions> {
  const { args, executablePath, channel = project.channel } = options;
  found = executablePath || channel || project.connectOptions ? undefined : await browserForTests();
  return { ...options, executablePath: executablePath ?? found, args: withBrowserFlags(args) };
}

/** Playwright derives `channel` from the launch options, so they cannot see a test file's own. */
export function refuseLostChannel(channel: string | undefined): void {
  if (!channel || !found) return;
  throw new Error(
    `${found} was launched, not "${channel}". Set the channel in the config's \`use\`.`,
  );
}
