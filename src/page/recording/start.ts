import type { RuntimeOptions } from "../../protocol/options.ts";
import { startOf } from "../../protocol/recording.ts";
import { Handover } from "../platform/handover.ts";
import { afterInitScripts } from "./begin-load.ts";
import { type Carried, carriedTo, replayOptions } from "./carried.ts";
import { addRecordingCommands } from "./commands.ts";
import { watchDatabases } from "./databases.ts";
import { Departure } from "./departure.ts";
import { patchEnvironment } from "./environment.ts";
import { installSandbox, type Sandbox } from "./sandbox.ts";
import { Session, type SessionParts } from "./session.ts";

const UNSAVED =
  "After a rewind the game has a copy of its IndexedDB, so what it saves there is gone once you reload.";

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
  const stored = carried?.replay?.sandbox;
  const warnOfDatabase = (): void => {
    if (stored?.isOwn) run.set({ warnings: [...(run.status?.warnings ?? []), UNSAVED] });
  };
  if (session) watchDatabases(session.recorder, stored, warnOfDatabase);
  // Whoever plays on from a rewind is really playing, and expects to keep what the game saves.
  if (sandbox && stored?.isOwn) {
    run.changed.on(() => {
      sandbox.isLive = !run.following;
    });
  }
  if (carried?.replay) run.set({ replayed: true, warnings: differencesFrom(carried) });
  run.replay = (plan): void => (plan ? departure.restart(plan) : session?.stopSeeking());
  addRecordingCommands(registry, session);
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
