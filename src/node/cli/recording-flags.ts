import { CommandError, isCommandError } from "../../protocol/command-error.ts";
import type { Recording } from "../../protocol/recording.ts";
import { loadRecording } from "../recording-file.ts";
import { RecordedGame } from "../recordings/recorded-game.ts";
import { untilSignal } from "../signals.ts";
import { EXIT } from "./exit-code.ts";
import type { Flags } from "./flags.ts";
import { clearLiveLine } from "./progress.ts";

/** The flags of every subcommand that plays a recording's file. */
export const RECORDING_FLAGS = { eval: "switch", "no-eval": "switch", headed: "switch" } as const;

/** The client's errors name its options. */
const IN_A_SHELL: [string, string][] = [
  ["give eval: true", "add --eval"],
  ["give eval: false", "add --no-eval"],
  ["give check: false", "use replay with --no-check"],
  ["that address as url", "that address after the file's name"],
];

type Open = (where: string | undefined) => Promise<RecordedGame>;

/** Reads a recording and lets `work` open builds of its game, which are closed after it or on Ctrl-C. */
export async function withRecording(
  file: string,
  flags: Flags<typeof RECORDING_FLAGS>,
  work: (recording: Recording, open: Open) => Promise<number>,
): Promise<number> {
  const recording = await loadRecording(file.trim());
  const options = { file, headed: flags.headed, eval: flags["no-eval"] ? false : flags.eval };
  const builds: Promise<RecordedGame>[] = [];
  const open: Open = (where) => {
    const build = RecordedGame.open(recording, { ...options, where });
    builds.push(build);
    return build;
  };
  try {
    return await Promise.race([untilSignal().then(() => EXIT.interrupted), work(recording, open)]);
  } catch (thrown) {
    if (!isCommandError(thrown)) throw thrown;
    const message = IN_A_SHELL.reduce((text, pair) => text.replace(...pair), thrown.message);
    throw new CommandError(thrown.errorCode, message, thrown.details);
  } finally {
    clearLiveLine();
    await Promise.allSettled(builds.map(async (build) => (await build).browser.close()));
  }
}
