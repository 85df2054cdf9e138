import type { Page } from "playwright-core";
import { CommandError } from "../../protocol/command-error.ts";
import type { Recording } from "../../protocol/recording.ts";
import { Exploration } from "../../replay/explore/explore.ts";
import { checkOptions, type ExploreOptions } from "../../replay/explore/options.ts";
import type { ExploreResult } from "../../replay/explore/result.ts";
import { contextOptionsFor } from "../playwright/context-options.ts";
import { Guard } from "./guard.ts";
import { refuseRemote } from "./hosts.ts";
import { type Attach, Tabs } from "./tabs.ts";

interface Host {
  page: Page;
  attach: Attach;
  /** Checks a recording, which may be a file's path. */
  read(given: unknown): Promise<Recording>;
}

/** Explores the game that `page` shows, in new contexts of its browser. The page is left as it is. */
export async function explore(
  { page, attach, read }: Host,
  given: ExploreOptions,
): Promise<ExploreResult> {
  const options = checkOptions(given);
  const from = options.from === undefined ? undefined : await read(options.from);
  const shown = page.url() === "about:blank" ? undefined : page.url();
  const url = URL.parse(options.url ?? shown ?? from?.url ?? "");
  if (!url || !/^(https?|file):$/.test(url.protocol)) {
    const message =
      "explore needs a game to play. Call goto first, or give an http(s) address as url.";
    throw new CommandError("invalid_parameters", message);
  }
  if (!options.allowRemote) refuseRemote(url);
  const browser = page.context().browser();
  if (!browser) {
    const message =
      "explore plays in fresh profiles, which a persistent context cannot make. Use launchBrowser().";
    throw new CommandError("unsupported", message);
  }

  const guard = new Guard(url, options);
  const context = from ? contextOptionsFor(from) : { viewport: page.viewportSize() };
  const tabs = new Tabs({ browser, url: url.href, context, guard, attach });
  // A test that has timed out closes its page.
  const closed = new AbortController();
  const abort = (): void => closed.abort();
  page.on("close", abort);
  const signal = AbortSignal.any([closed.signal, ...(options.signal ? [options.signal] : [])]);
  try {
    const result = await new Exploration(
      (tab) => tabs.open(tab),
      { ...options, signal },
      from,
    ).run();
    return { url: url.href, ...result, blocked: guard.blocked };
  } finally {
    page.off("close", abort);
    await tabs.close();
    guard.close();
  }
}
