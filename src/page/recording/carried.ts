import type { RuntimeOptions } from "../../protocol/options.ts";
import type { Position, Recording } from "../../protocol/recording.ts";
import type { Run } from "../../protocol/run.ts";
import type { Handover } from "../platform/handover.ts";
import type { SandboxContents } from "./sandbox.ts";

/** What one page load of a run leaves for the next. */
export interface Carried extends Run {
  /** `document.cookie` as each load began. Seeking needs it, and no recording holds it. */
  cookies: string[];
  byGame?: true;
  /** Set from a replay or a seek back until the run ends. */
  replay?: {
    sandbox: SandboxContents;
    /** Where `Date` starts, if the script says. */
    date?: number;
    /** The frame to go to at once. */
    to?: Position;
    check: boolean;
    eval: boolean;
  };
}

/** What the last page load left, if this one goes on with its run. */
export function carriedTo(handover: Handover, options: RuntimeOptions): Carried | undefined {
  const carried = handover.received.run as Carried | undefined;
  // A person who reloads a replay wants their own saved game back.
  if (carried?.replay && !handover.byScript && !options.attached) return undefined;
  return carried;
}

/** A replay has its recording's seed, and a clock that repeats. */
export function replayOptions(
  { seed }: Recording,
  { clock = "realtime", attached }: RuntimeOptions,
): RuntimeOptions {
  return { seed, clock: clock === "realtime" ? (attached ? "stepped" : "paced") : clock };
}
