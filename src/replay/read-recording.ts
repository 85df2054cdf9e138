import type { z } from "zod";
import en from "zod/v4/locales/en.js";
import { joinPath } from "../common/canonical.ts";
import { parseParameters } from "../common/parameters.ts";
import { readTimeline } from "../common/read-timeline.ts";
import { isRecorded } from "../protocol/command.ts";
import { CommandError, isCommandError, messageOf } from "../protocol/command-error.ts";
import { BUILT_INS } from "../protocol/commands/index.ts";
import { TIMELINE_VERSION } from "../protocol/input/timeline.ts";
import { LIMITS } from "../protocol/limits.ts";
import { frameOf, type Load, RECORDING_VERSION, type Recording } from "../protocol/recording.ts";
import { commandsIn } from "../protocol/run.ts";
import { looseName, quote } from "../util/text.ts";
import { entrySchemas, recordingSchema } from "./recording-schema.ts";

/**
 * Checks a recording, or its JSON text, from end to end. Throws `invalid_recording`, naming the entry.
 * Nothing in it is run.
 */
export function readRecording(given: unknown): Recording {
  const value = typeof given === "string" ? parseJson(given) : given;
  checkVersion(value);
  const recording = checked(recordingSchema(), value, "") as Recording;
  const { origin } = new URL(recording.url);
  for (const [index, load] of recording.loads.entries()) {
    if (load.url !== undefined && new URL(load.url).origin !== origin)
      throw broken(`All loads of a run are on one site, here ${origin}.`, `loads[${index}].url`);
    checkEntries(load, `loads[${index}].entries`);
  }
  return recording;
}

function checkEntries({ entries, end }: Load, path: string): void {
  let last = 0;
  for (const [index, entry] of entries.entries()) {
    const name = `${path}[${index}]`;
    if (Array.isArray(entry)) checkMove(entry, name);
    else checkEntry(entry, name);
    const frame = frameOf(entry);
    if (frame < last) throw broken(`Its frame, ${frame}, is before the last one's, ${last}.`, name);
    if (frame > end + 1) throw broken(`Its frame, ${frame}, is after the end, ${end}.`, name);
    last = frame;
  }
}

/** By hand, since an hour has 200,000 of them. */
function checkMove(move: unknown[], name: string): void {
  const [frame, x, y, fourth] = move;
  const isFinger =
    Number.isInteger(fourth) && Number(fourth) >= 0 && Number(fourth) < LIMITS.input.fingers;
  const fits =
    x === "by"
      ? move.length === 4 && Number.isFinite(fourth)
      : Number.isFinite(x) && (move.length === 3 || (move.length === 4 && isFinger));
  if (!(fits && Number.isFinite(y) && Number.isInteger(frame) && Number(frame) > 0))
    throw broken('A move is [frame, x, y], [frame, x, y, finger] or [frame, "by", dx, dy].', name);
}

type Fields = { input?: object; command?: string; parameters?: unknown };

function checkEntry(entry: unknown, name: string): void {
  const schemas = entrySchemas();
  const kinds = Object.keys(schemas) as (keyof typeof schemas)[];
  const kind = kinds.find((key) => Object.hasOwn(Object(entry), key));
  if (!kind) throw broken(`An entry has a frame and one of ${kinds.join(", ")}.`, name);
  const { input, command, parameters } = checked(schemas[kind], entry, name);
  if (input) {
    const events = [{ ...input, frame: 0 }];
    within(`${name}.input`, () =>
      readTimeline({ version: TIMELINE_VERSION, absolute: true, events }),
    );
  }
  for (const inner of command ? commandsIn(command, parameters) : []) {
    const spec = BUILT_INS.find((other) => looseName(other.name) === looseName(inner.command));
    if (spec && !isRecorded(spec)) throw broken(`A recording never holds ${spec.name}.`, name);
    if (spec) within(name, () => parseParameters(spec.name, spec.args, inner.parameters));
  }
}

function checked(schema: z.ZodType, value: unknown, name: string): Fields {
  const { data, error } = schema.safeParse(value, { jitless: true, error: en().localeError });
  const [issue] = error?.issues ?? [];
  if (!issue) return data as Fields;
  throw broken(`${issue.message}.`, issue.path.reduce<string>(joinPath, name));
}

function within(name: string, check: () => void): void {
  try {
    check();
  } catch (thrown) {
    if (!isCommandError(thrown)) throw thrown;
    throw broken(
      thrown.message.replace(/^Bad .*?(timeline|recording)\. (events\[0]\.?:? ?)?/, ""),
      name,
    );
  }
}

function parseJson(text: string): unknown {
  if (text.length > LIMITS.recording.fileBytes)
    throw broken(`It is over ${LIMITS.recording.fileBytes} bytes, the limit.`);
  try {
    // trim also takes a byte order mark.
    return JSON.parse(text.trim());
  } catch (thrown) {
    const isCutOff = text.trim().startsWith("{") && !text.trimEnd().endsWith("]}");
    const lines = text.trimEnd().split("\n");
    const where = `It is cut off in line ${lines.length}, after ${quote(lines.at(-1)?.slice(-60))}.`;
    throw broken(isCutOff ? where : `It is not JSON: ${messageOf(thrown)}.`);
  }
}

function checkVersion(value: unknown): void {
  const { version, events, loads } = Object(value);
  if (events && !loads) throw broken("It is a timeline. Play it with play_input.");
  if (version === undefined)
    throw broken("It has no version. Give what recording() returned, or a file that holds it.");
  if (version === RECORDING_VERSION) return;
  const advice = version > RECORDING_VERSION ? " Upgrade sameframe." : "";
  throw broken(
    `${quote(version)} is not known; this sameframe reads version ${RECORDING_VERSION}.${advice}`,
    "version",
  );
}

function broken(message: string, path = ""): CommandError {
  const text = `Bad recording. ${path && `${path}: `}${message}`;
  return new CommandError("invalid_recording", text, { problems: [{ path, message }] });
}
