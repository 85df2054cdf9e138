import type { RuntimeOptions } from "../../protocol/options.ts";
import { startOf } from "../../protocol/recording.ts";
import { Handover } from "../platform/handover.ts";
import { afterInitScripts } from "./begin-load.ts";
import { type Carried, carriedTo, replayOptions } from "./carried.ts";
import { addRecordingCommands } from "./commands.ts";
import { watchDatabases } from "./databases.ts";
import { Departure } from "./departure.ts";
import { patchEnvironment } from "./environment.ts";
import { installSandbox, type SandboxContents } from "./sandbox.ts";
import { Session, type SessionParts } from "./session.ts";

export interface Arrival {
  handover: Handover;
  carried: Carried | undefined;
  sandbox: (() => SandboxContents) | undefined;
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
  const { clock, run, registry, carried } = parts;
  const departure = new Departure(parts);
  const session = clock.repeatable ? new Session({ ...parts, departure }) : undefined;
  if (session && !document.documentElement)
    afterInitScripts((update) => session.recorder.update(update));
  if (session) watchDatabases(session.recorder, carried?.replay?.sandbox);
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
