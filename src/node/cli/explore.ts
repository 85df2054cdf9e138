import { isatty } from "node:tty";
import type { Condition } from "../../protocol/commands/condition.ts";
import type { ExploreProgress } from "../../replay/explore/result.ts";
import { clip, quote, tidyText } from "../../util/text.ts";
import { exploreAndReport } from "../report/explore-and-report.ts";
import { reportText } from "../report/report-text.ts";
import { counted, duration, KIND_NAMES } from "../report/wording.ts";
import { untilSignal } from "../signals.ts";
import { EXIT } from "./exit-code.ts";
import { numberOf, operands, takeFlags, usageError } from "./flags.ts";
import type { Invocation } from "./invocation.ts";
import { print, printAside, printJson } from "./output.ts";
import { pageOptions } from "./page-flags.ts";
import { clearLiveLine, showLiveLine } from "./progress.ts";

const FLAGS = {
  seconds: "value",
  frames: "value",
  seed: "value",
  never: "values",
  ignore: "values",
  "max-findings": "value",
  from: "value",
  out: "value",
  "allow-remote": "switch",
  "allow-requests": "switch",
  date: "value",
  viewport: "value",
  headed: "switch",
  "private-members": "switch",
} as const;

/** How often a log that is no terminal gets a line of progress. */
const LOG_EVERY_MS = 10_000;

/** Plays a game in search of failures, and reports them. A signal ends it with what was found. */
export async function explore(words: string[], { json }: Invocation): Promise<number> {
  const { flags, rest } = takeFlags(words, FLAGS);
  const [where = ""] = operands("explore", rest, ["<url|folder>"]);
  const interruption = new AbortController();
  void untilSignal().then(() => interruption.abort());
  const report = await exploreAndReport(where, {
    seconds: numberOf("seconds", flags.seconds),
    frames: numberOf("frames", flags.frames),
    seed: numberOf("seed", flags.seed),
    never: flags.never?.map(conditionOf),
    ignore: flags.ignore,
    maxFindings: numberOf("max-findings", flags["max-findings"]),
    from: flags.from,
    allowRemote: flags["allow-remote"],
    allowRequests: flags["allow-requests"],
    out: flags.out,
    headed: flags.headed,
    page: {
      ...pageOptions({ date: flags.date, viewport: flags.viewport }),
      ...(flags["private-members"] && { privateMembers: true }),
    },
    onProgress: progressPrinter(),
    signal: interruption.signal,
  }).finally(clearLiveLine);
  if (json) printJson(report);
  else print(reportText(report));
  if (interruption.signal.aborted) return EXIT.interrupted;
  return report.findings.length > 0 ? EXIT.failed : EXIT.ok;
}

/** A condition in JSON, or a JavaScript expression. */
function conditionOf(typed: string): Condition {
  const text = typed.trim();
  if (!text.startsWith("{")) return { expression: text };
  try {
    return JSON.parse(text);
  } catch {
    throw usageError(
      `--never is ${quote(text)}, which is not JSON. Give an expression such as "player.health < 0", or a condition in single quotes, such as '{"member": "player.health", "op": "lessThan", "value": 0}'.`,
    );
  }
}

/** On stderr: each finding as it comes, and the totals as one live line or as a line now and then. */
function progressPrinter(): (progress: ExploreProgress) => void {
  let told = 0;
  let nextLogMs = 0;
  return ({ phase, elapsedMs, playedSeconds, inputs, screens, findings }) => {
    for (const { kind, message } of findings.slice(told)) {
      clearLiveLine();
      printAside(`Found: ${KIND_NAMES[kind]}: ${clip(tidyText(message), 200)}`);
    }
    told = findings.length;
    const counts = [
      `${duration(playedSeconds)} played`,
      counted(inputs, "input"),
      counted(screens, "screen"),
      counted(told, "finding"),
    ];
    const line = `${duration(elapsedMs / 1000)}, ${phase}: ${counts.join(", ")}`;
    if (isatty(2)) showLiveLine(line);
    else if (elapsedMs >= nextLogMs) {
      printAside(line);
      nextLogMs = elapsedMs + LOG_EVERY_MS;
    }
  };
}
