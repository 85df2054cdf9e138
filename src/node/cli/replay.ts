import path from "node:path";
import { isatty } from "node:tty";
import { describePosition } from "../../common/sentences.ts";
import { LIMITS } from "../../protocol/limits.ts";
import {
  comparePositions,
  cutRecording,
  type Position,
  type Recording,
} from "../../protocol/recording.ts";
import { planReplay } from "../../replay/plan.ts";
import { callsIn } from "../../util/stack.ts";
import { saveCapture } from "../capture-folder.ts";
import { saveDifference } from "../check/difference.ts";
import { compareBuilds } from "../recordings/compare-builds.ts";
import type { RecordedGame } from "../recordings/recorded-game.ts";
import { errorLine, errorsOf } from "../recordings/summary.ts";
import { STATE_FOLDER } from "../state-folder.ts";
import { EXIT } from "./exit-code.ts";
import { type Flags, numberOf, operands, takeFlags } from "./flags.ts";
import type { Invocation } from "./invocation.ts";
import { print, printAside, printJson } from "./output.ts";
import { clearLiveLine, showLiveLine } from "./progress.ts";
import { RECORDING_FLAGS, withRecording } from "./recording-flags.ts";

const FLAGS = {
  ...RECORDING_FLAGS,
  to: "value",
  load: "value",
  against: "value",
  screen: "switch",
  "no-check": "switch",
  "capture-dir": "value",
} as const;

interface Settings {
  flags: Flags<typeof FLAGS>;
  to: Position;
  source: "camera" | "screen";
  folder: string;
}

interface Outcome {
  result: object;
  lines: string[];
  code: number;
}

/** Plays a recording and says how it ended, or plays it on two builds and says where they part. */
export async function replay(words: string[], { json }: Invocation): Promise<number> {
  const { flags, rest } = takeFlags(words, FLAGS);
  const [file = "", where] = operands("replay", rest, ["<file>", "[url|folder]"]);
  const stop = { to: numberOf("to", flags.to), load: numberOf("load", flags.load) };
  return withRecording(file, flags, async (recording, open) => {
    const build = await open(where);
    const settings: Settings = {
      flags,
      to: planReplay(build.recording, { ...stop, eval: true }, build.url).to,
      source: flags.screen ? "screen" : "camera",
      folder: path.resolve(flags["capture-dir"] ?? path.join(STATE_FOLDER, "replay")),
    };
    await build.checkServed();
    const { result, lines, code } =
      flags.against === undefined
        ? await play(recording, build, settings)
        : await compare(build, await open(flags.against), settings);
    clearLiveLine();
    if (json) printJson(result);
    else print(lines.join("\n"));
    return code;
  });
}

function play(recording: Recording, build: RecordedGame, settings: Settings): Promise<Outcome> {
  const { flags, to, source, folder } = settings;
  return build.withPage(async (game) => {
    const stacks: Error[] = [];
    game.page.on("pageerror", (error) => stacks.length < LIMITS.warnings && stacks.push(error));
    const options = { to: to.frame, load: to.load, check: !flags["no-check"] };
    const { warnings = [], ...reached } = await build.replay(game, options);
    for (const warning of warnings) printAside(`warning: ${warning}`);
    const { base64 = "" } = await game.capture({ source });
    const name = `${describePosition(reached).replaceAll(" ", "-")}.png`;
    const picture = (await saveCapture(folder, { path: name, base64 })).absolutePath;

    const errors = errorsOf(await game.recording()).map((error) => ({
      ...error,
      stack: stacks.find(({ message }) => error.message.includes(message))?.stack,
    }));
    // A stack or a message may hold the server's port, so an error is known by its place too.
    const goneErrors = errorsOf(cutRecording(recording, to.frame, to.load)).filter((old) =>
      errors.every((error) => error.message !== old.message && comparePositions(error, old) !== 0),
    );
    const lines = [
      `Played to ${describePosition(reached)}.`,
      ...errors.flatMap((error) => [errorLine(error), ...callsIn(error.stack)]),
      ...goneErrors.map(
        (old) => `The error of ${describePosition(old)} did not come back: ${old.message}`,
      ),
      `Picture: ${picture}`,
    ];
    const code = errors.length > 0 ? EXIT.failed : EXIT.ok;
    return { result: { ...reached, errors, goneErrors, picture }, lines, code };
  });
}

async function compare(
  one: RecordedGame,
  other: RecordedGame,
  settings: Settings,
): Promise<Outcome> {
  const { to, source, folder } = settings;
  await other.checkServed();
  const found = await compareBuilds([one, other], {
    to,
    source,
    progress: (text) => isatty(2) && showLiveLine(text),
  });
  if (!found) {
    const lines = [
      `The builds show the same pixels on every frame, up to ${describePosition(to)}.`,
    ];
    return { result: { firstDifferentFrame: null, ...to }, lines, code: EXIT.ok };
  }
  const { load, pair } = found;
  const { frame, pixels, images } = await saveDifference(pair, true, folder);
  const how = pixels === null ? "in size" : `in ${pixels} of their pixels`;
  const lines = [
    `The builds first differ on ${describePosition({ frame, load })}, ${how}:`,
    ...images,
  ];
  return { result: { firstDifferentFrame: frame, load, pixels, images }, lines, code: EXIT.failed };
}
