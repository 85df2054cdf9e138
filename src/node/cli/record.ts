import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describePosition } from "../../common/sentences.ts";
import { messageOf } from "../../protocol/command-error.ts";
import { endOf, type Recording, recordingText } from "../../protocol/recording.ts";
import { backoff } from "../../util/backoff.ts";
import { hostGame } from "../open/host-game.ts";
import { openGame } from "../open/open-game.ts";
import { folderName } from "../recording-file.ts";
import { addMarkKey, MARK_KEY } from "../recordings/mark-key.ts";
import { errorLine, errorsOf, marksOf } from "../recordings/summary.ts";
import { untilSignal } from "../signals.ts";
import { EXIT } from "./exit-code.ts";
import { operands, takeFlags } from "./flags.ts";
import type { Invocation } from "./invocation.ts";
import { OUT_FLAGS, OutFile } from "./out-file.ts";
import { print, printAside, printJson } from "./output.ts";
import { PAGE_FLAGS, pageOptions } from "./page-flags.ts";

const FLAGS = { ...PAGE_FLAGS, ...OUT_FLAGS, headless: "switch" } as const;
/** The file is saved as play goes on, in case we are killed. A large one waits longer between saves. */
const SAVE_MS = 1000;
const REST_PER_SAVE = 20;

/** Opens a window on the paced clock, and saves what a person plays in it. */
export async function record(words: string[], { json, port }: Invocation): Promise<number> {
  const { flags, rest } = takeFlags(words, FLAGS);
  const [where = ""] = operands("record", rest, ["<url|folder>"]);
  const file = new OutFile(flags.out ?? "recording.json", flags.overwrite);
  const signalled = untilSignal();
  const opened = await openGame(where, { ...pageOptions(flags), clock: "paced" }, !flags.headless);
  const finished = new AbortController();
  let saved: Recording | undefined;
  let isWrongAddress = false;

  async function save(): Promise<void> {
    const folder = opened.folder && folderName(opened.folder);
    const recording = { ...(await opened.game.recording()), folder };
    file.write(recordingText(recording));
    saved = recording;
  }

  async function start(): Promise<void> {
    await addMarkKey(opened.game.page);
    const warning = await opened.load().catch((thrown: unknown) => {
      isWrongAddress = true;
      throw thrown;
    });
    if (warning) printAside(`warning: ${warning}`);
    await save();
    printAside(`Recording. ${MARK_KEY} marks a frame. Close the window or press Ctrl-C to finish.`);
    void keepSaving();
  }

  async function keepSaving(): Promise<void> {
    let restMs = SAVE_MS;
    const restAfter = backoff(REST_PER_SAVE);
    while (await sleep(restMs, true, finished).catch(() => false)) {
      const startedAt = performance.now();
      await save().catch((thrown: unknown) => printAside(`warning: ${messageOf(thrown)}`));
      restMs = Math.max(SAVE_MS, restAfter(performance.now() - startedAt));
    }
  }

  async function finish(): Promise<void> {
    finished.abort();
    if (saved) await save();
    // A game that is not ready yet is worth a recording too, if its page has come.
    else if (!isWrongAddress) await save().catch(() => {});
  }

  try {
    await hostGame(opened, { port, signalled, start, finish });
  } catch (thrown) {
    if (saved)
      printAside(`The recording is in ${file.path}, up to ${describePosition(endOf(saved))}.`);
    throw thrown;
  }
  if (!saved) return EXIT.interrupted;
  const [marks, errors] = [marksOf(saved), errorsOf(saved)];
  if (json) printJson({ file: file.path, ...endOf(saved), marks, errors });
  else {
    const name = path.relative(".", file.path);
    const lines = [
      `Saved ${name}, which ends on ${describePosition(endOf(saved))}.`,
      ...marks.map((mark) => `Marked ${describePosition(mark)}.`),
      ...errors.map(errorLine),
      ...(saved.omitted ?? []),
      'Play it with "sameframe replay <file>", or make a test of it with "sameframe codegen <file>".',
    ];
    print(lines.join("\n"));
  }
  return EXIT.ok;
}
