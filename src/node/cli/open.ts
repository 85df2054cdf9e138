import { lazily } from "../../util/lazily.ts";
import { type Host, startHost } from "../host/host.ts";
import { newPageName } from "../host/pages.ts";
import { LOOPBACK } from "../host/ports.ts";
import { type OpenOptions, openGame } from "../open/open-game.ts";
import { untilSignal } from "../signals.ts";
import { EXIT } from "./exit-code.ts";
import { operands, takeFlags } from "./flags.ts";
import type { Invocation } from "./invocation.ts";
import { print, printAside, printJson } from "./output.ts";
import { PAGE_FLAGS, pageOptions } from "./page-flags.ts";

const FLAGS = {
  ...PAGE_FLAGS,
  clock: "value",
  "no-eval": "switch",
  "private-members": "switch",
} as const;

/** Hosts a game in a browser of its own, until a signal or `close` comes or the page is closed. */
export async function open(words: string[], { json, port }: Invocation): Promise<number> {
  const { flags, rest } = takeFlags(words, FLAGS);
  const [where = ""] = operands("open", rest, ["<url|folder>"]);
  const options = {
    ...pageOptions(flags),
    ...(flags.clock && { clock: flags.clock as OpenOptions["clock"] }),
    eval: !flags["no-eval"],
    ...(flags["private-members"] && { privateMembers: true }),
  };
  const signalled = untilSignal();
  const opened = await openGame(where, options, flags.headed);
  const { game, url } = opened;
  let host: Host | undefined;
  let ask = (): void => {};
  const asked = new Promise<void>((resolve) => {
    ask = resolve;
  });
  // First the answers to calls in flight, then the browser. `close` is answered once that is gone.
  const quit = lazily(async (): Promise<void> => {
    ask();
    host?.pages.stop();
    await opened.close();
  });
  try {
    const serve = async (): Promise<void> => {
      const warning = await opened.load();
      if (warning) printAside(`warning: ${warning}`);
      if (json) printJson({ url, port: host?.port, status: (await game.status()).status });
      else
        print(
          `Hosting ${url} on http://${LOOPBACK}:${host?.port}. Try "sameframe commands"; Ctrl-C stops.`,
        );
    };
    host = await startHost({ project: process.cwd(), port, quit });
    host.pages.join(newPageName(), url, opened.transport);
    await Promise.race([Promise.all([opened.ended(), serve()]), signalled, asked]);
    return EXIT.ok;
  } finally {
    await quit().finally(() => host?.close());
  }
}
