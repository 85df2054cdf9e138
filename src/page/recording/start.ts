import type { RuntimeOptions } from "../../protocol/options.ts";
import { Handover } from "../platform/handover.ts";
import { type Carried, carriedTo, replayOptions } from "./carried.ts";
import { addRecordingCommands } from "./commands.ts";
import { Departure } from "./departure.ts";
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
  if (carried?.replay) Object.assign(options, replayOptions(carried.recording, options));
  return { handover, carried, sandbox: carried?.replay && installSandbox(carried.replay.sandbox) };
}

/** Call it once the clock's sources are installed, and before any of the game's code has run. */
export function addRecording(parts: Omit<SessionParts, "departure">): void {
  const { clock, run, registry, carried } = parts;
  const departure = new Departure(parts);
  const session = clock.repeatable ? new Session({ ...parts, departure }) : undefined;
  if (carried?.replay) run.set({ replayed: true });
  run.replay = (plan): void => (plan ? departure.restart(plan) : session?.stopSeeking());
  addRecordingCommands(registry, session);
}
