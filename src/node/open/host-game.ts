import { lazily } from "../../util/lazily.ts";
import { type Host, startHost } from "../host/host.ts";
import { newPageName } from "../host/pages.ts";
import type { OpenGame } from "./open-game.ts";

export interface Hosting {
  port: number | undefined;
  /** The hosting ends when this resolves. */
  signalled: Promise<unknown>;
  /** Loads the game, once the host listens. */
  start(host: Host): Promise<void>;
  /** Runs last before the browser closes, however the hosting ends. */
  finish?(): Promise<void>;
}

/** Hosts a game until a signal or `sameframe close` comes or its page is closed, then closes it. */
export async function hostGame(opened: OpenGame, hosting: Hosting): Promise<void> {
  const { port, signalled, start, finish = async (): Promise<void> => {} } = hosting;
  let host: Host | undefined;
  let ask = (): void => {};
  const asked = new Promise<void>((resolve) => {
    ask = resolve;
  });
  // First the answers to calls in flight, then the browser. `close` is answered once that is gone.
  const quit = lazily(async (): Promise<void> => {
    ask();
    host?.pages.stop();
    await finish().finally(opened.close);
  });
  try {
    host = await startHost({ project: process.cwd(), port, quit });
    host.pages.join(newPageName(), opened.url, opened.transport);
    await Promise.race([Promise.all([opened.ended(), start(host)]), signalled, asked]);
  } finally {
    await quit().finally(() => host?.close());
  }
}
