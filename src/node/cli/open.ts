import type { Size } from "../../protocol/image.ts";
import { type Host, startHost } from "../host/host.ts";
import { newPageName } from "../host/pages.ts";
import { LOOPBACK } from "../host/ports.ts";
import { type OpenOptions, openGame } from "../open/open-game.ts";
import { untilSignal } from "../signals.ts";
import { EXIT } from "./exit-code.ts";
import { numberOf, operands, takeFlags, usageError } from "./flags.ts";
import type { Invocation } from "./invocation.ts";
import { print, printAside, printJson } from "./output.ts";

const FLAGS = {
  clock: "value",
  seed: "value",
  viewport: "value",
  "capture-dir": "value",
  headed: "switch",
  "no-eval": "switch",
} as const;

/** Hosts a game in a browser of its own, until a signal comes or the page is closed. */
export async function open(words: string[], { json, port }: Invocation): Promise<number> {
  const { flags, rest } = takeFlags(words, FLAGS);
  const [where = ""] = operands("open", rest, ["<url|folder>"]);
  const options = {
    clock: flags.clock,
    seed: numberOf("seed", flags.seed),
    viewport: flags.viewport && sizeOf(flags.viewport),
    captureDir: flags["capture-dir"],
    headed: flags.headed,
    eval: !flags["no-eval"],
  };
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  const signalled = untilSignal();
  const opened = await openGame(where, Object.fromEntries(given) as OpenOptions);
  const { game, url } = opened;
  let host: Host | undefined;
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
    host = await startHost({ project: process.cwd(), port });
    host.pages.join(newPageName(), url, opened.transport);
    await Promise.race([Promise.all([opened.ended(), serve()]), signalled]);
    return EXIT.ok;
  } finally {
    await host?.close();
    await opened.close();
  }
}

function sizeOf(text: string): Size {
  const [, width, height] = /^\s*([1-9]\d{0,3})\s*[x×,]\s*([1-9]\d{0,3})\s*$/i.exec(text) ?? [];
  if (width && height) return { width: Number(width), height: Number(height) };
  throw usageError(`--viewport is ${JSON.stringify(text)}. Give a size such as 1280x720.`);
}
