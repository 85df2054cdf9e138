import path from "node:path";
import { messageOf } from "../../protocol/command-error.ts";
import { endOf, entriesOf, type Recording, withEntries } from "../../protocol/recording.ts";
import { generateTest } from "../../replay/codegen/generate-test.ts";
import { readableScript } from "../../replay/codegen/readable-script.ts";
import { replayScript } from "../../replay/codegen/steps.ts";
import { folderName } from "../recording-file.ts";
import { errorLine, errorsOf, marksOf } from "../recordings/summary.ts";
import { EXIT } from "./exit-code.ts";
import { operands, takeFlags } from "./flags.ts";
import type { Invocation } from "./invocation.ts";
import { OUT_FLAGS, OutFile } from "./out-file.ts";
import { print, printAside, printJson } from "./output.ts";
import { RECORDING_FLAGS, withRecording } from "./recording-flags.ts";

const FLAGS = { ...RECORDING_FLAGS, ...OUT_FLAGS, title: "value" } as const;

/** Writes a Playwright test that plays a recording and compares its marked frames. */
export async function codegen(words: string[], { json, jsonAsked }: Invocation): Promise<number> {
  const { flags, rest } = takeFlags(words, FLAGS);
  const [file = "", where] = operands("codegen", rest, ["<file>", "[url|folder]"]);
  const out = flags.out === undefined ? undefined : new OutFile(flags.out, flags.overwrite);
  return withRecording(file, flags, async (_, open) => {
    const build = await open(where);
    const recording = withSomethingToCheck(build.recording);
    const script = await build.checkServed().then(
      () => readableScript(recording, build),
      (thrown: unknown) => {
        if (where !== undefined) throw thrown;
        printAside(`warning: The test has the recording in it, not calls. ${messageOf(thrown)}`);
        return replayScript(recording);
      },
    );
    const folder = build.browser.folder && folderName(build.browser.folder);
    const title = flags.title ?? path.parse(file).name;
    const code = generateTest(recording, { title, folder, script });

    const [error] = errorsOf(recording);
    if (error) printAside(`${errorLine(error)}\nThe test fails for as long as the game does that.`);
    out?.write(code);
    // A pipe gets the code itself, since that is how it is put in a file.
    if (!out && !jsonAsked) print(code.trimEnd());
    else if (json) printJson(out ? { file: out.path } : { code });
    else {
      const name = path.relative(".", `${out?.path}`);
      print(`Wrote ${name}. Its first run, with --update-snapshots, saves its baseline images.`);
    }
    return EXIT.ok;
  });
}

/** With no mark and no error, a test would pass whatever the game showed. */
function withSomethingToCheck(recording: Recording): Recording {
  if (marksOf(recording).length > 0 || errorsOf(recording).length > 0) return recording;
  const end = { frame: endOf(recording).frame, mark: "end" };
  return withEntries(recording, [...entriesOf(recording), end]);
}
