import type { RuntimeOptions } from "../../protocol/options.ts";
import { startOf } from "../../protocol/recording.ts";
import { quote } from "../../util/text.ts";
import { Handover } from "../platform/handover.ts";
import { storage } from "../platform/storage/copies.ts";
import { watchDatabases } from "../platform/storage/databases.ts";
import { afterInitScripts } from "./begin-load.ts";
import { type Carried, carriedTo, replayOptions } from "./carried.ts";
import { addRecordingCommands } from "./commands.ts";
import { Departure } from "./departure.ts";
import { patchEnvironment } from "./environment.ts";
import { keepSaves } from "./keep-saves.ts";
import type { Recorder } from "./recorder.ts";
import { installSandbox, type Sandbox } from "./sandbox.ts";
import { Session, type SessionParts } from "./session.ts";

export interface Arrival {
  handover: Handover;
  carried: Carried | undefined;
  sandbox: Sandbox | undefined;
}

/** Takes what the last page load left. For a replay it changes `options`, so call it first of all. */
export function arrive(options: RuntimeOptions): Arrival {
  const handover = new Handover();
  const carried = carriedTo(handover, options);
  if (carried?.replay) {
    Object.assign(options, replayOptions(carried.recording, options));
    patchEnvironment(carried.recording);
  }
  return { handover, carried, sandbox: carried?.replay && installSandbox(carried.replay.sandbox) };
}

/** Call it once the clock's sources are installed, and before any of the game's code has run. */
export function addRecording(parts: Omit<SessionParts, "departure">): void {
  const { clock, run, registry, carried, sandbox } = parts;
  const departure = new Departure(parts);
  const session = clock.repeatable ? new Session({ ...parts, departure }) : undefined;
  if (session && !document.documentElement)
    afterInitScripts((update) => session.recorder.update(update));
  if (session) recordDatabases(session.recorder);
  if (sandbox?.isOwn) keepSaves(sandbox, parts);
  if (carried?.replay) run.set({ replayed: true, warnings: differencesFrom(carried) });
  run.replay = (plan): void => (plan ? departure.restart(plan) : session?.stopSeeking());
  addRecordingCommands(registry, session);
}

/** Each as the page or a worker first opens it. */
function recordDatabases(recorder: Recorder): void {
  const seen = new Set<string>();
  watchDatabases();
  storage.news.on((news) => {
    if ("unsaved" in news || seen.has(news.name)) return;
    seen.add(news.name);
    if ("snapshot" in news) recorder.update({ type: "database", ...news });
    else recorder.omit(`The database ${quote(news.name)}, since ${news.problem}.`);
  });
}

/** What a replay cannot make as it was. */
function differencesFrom({ script, recording }: Carried): string[] | undefined {
  if (!script) return undefined;
  const { width, height } = startOf(script, recording.loads.length).viewport;
  const differences = [
    (width !== innerWidth || height !== innerHeight) &&
      `The window is ${innerWidth}x${innerHeight}, and was ${width}x${height} when recorded.`,
    ...(script.omitted ?? []).map((sentence) => `Not in the recording: ${sentence}`),
  ];
  return differences.filter((sentence) => sentence !== false);
}
