import path from "node:path";
import { LIMITS } from "../../protocol/limits.ts";
import { checkGame } from "../check/check.ts";
import { reportText } from "../check/report-text.ts";
import { openBrowser } from "../open/open-game.ts";
import { untilSignal } from "../signals.ts";
import { STATE_FOLDER } from "../state-folder.ts";
import { EXIT } from "./exit-code.ts";
import { numberOf, operands, takeFlags, usageError } from "./flags.ts";
import type { Invocation } from "./invocation.ts";
import { print, printAside, printJson } from "./output.ts";
import { PAGE_FLAGS, pageOptions } from "./page-flags.ts";

const FLAGS = { ...PAGE_FLAGS, frames: "value", runs: "value", "no-input": "switch" } as const;

/** Tells whether a game repeats on the stepped clock, and how fast it steps. */
export async function check(words: string[], { json }: Invocation): Promise<number> {
  const { flags, rest } = takeFlags(words, FLAGS);
  const [where = ""] = operands("check", rest, ["<url|folder>"]);
  const page = pageOptions(flags);
  const options = {
    page,
    frames: countOf("frames", flags.frames, LIMITS.check.frames),
    runs: countOf("runs", flags.runs, LIMITS.check.runs),
    input: !flags["no-input"],
    folder: path.resolve(page.captureDir ?? path.join(STATE_FOLDER, "check")),
    progress: (text: string): void => (json ? undefined : printAside(`${text}…`)),
  };
  const signalled = untilSignal().then(() => undefined);
  const browser = await openBrowser(where, flags.headed);
  try {
    const report = await Promise.race([checkGame(browser, options), signalled]);
    if (!report) return EXIT.interrupted;
    if (json) printJson(report);
    else print(reportText(report));
    return report.ready ? EXIT.ok : EXIT.failed;
  } finally {
    await browser.close();
  }
}

function countOf(
  name: string,
  text: string | undefined,
  limits: { default: number; min: number; max: number },
): number {
  const count = numberOf(name, text) ?? limits.default;
  if (Number.isInteger(count) && count >= limits.min && count <= limits.max) return count;
  throw usageError(
    `--${name} is ${count}. Give a whole number from ${limits.min} to ${limits.max}.`,
  );
}
