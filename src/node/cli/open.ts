import type { Host } from "../host/host.ts";
import { LOOPBACK } from "../host/ports.ts";
import { hostGame } from "../open/host-game.ts";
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
  const start = async (host: Host): Promise<void> => {
    const warning = await opened.load();
    if (warning) printAside(`warning: ${warning}`);
    if (json) printJson({ url, port: host.port, status: (await game.status()).status });
    else
      print(
        `Hosting ${url} on http://${LOOPBACK}:${host.port}. Try "sameframe commands"; Ctrl-C stops.`,
      );
  };
  await hostGame(opened, { port, signalled, start });
  return EXIT.ok;
}
