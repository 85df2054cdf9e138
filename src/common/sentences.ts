/** What the page, the editor and each front end say in the same words. */

import type { GameError } from "../protocol/game-error.ts";
import type { Position } from "../protocol/recording.ts";
import type { Uncontrolled } from "../protocol/status.ts";

export function describeGameError(error: GameError): string {
  const { frame, earliestFrame, source, message, count } = error;
  const what = source === "uncaught" ? "threw" : "had an unhandled rejection";
  const when =
    earliestFrame === undefined
      ? `on frame ${frame}`
      : `between frames ${earliestFrame} and ${frame}`;
  return `The game ${what} ${when}${count > 1 ? ` (${count} times in all)` : ""}: ${message}`;
}

export function describeUncontrolled(sources: readonly Uncontrolled[]): string {
  const uses = sources.map(describeUse);
  return `This run may not repeat, because the clock does not control: ${uses.join("; ")}.`;
}

export function describeUse({ source, frame, detail }: Uncontrolled): string {
  return `${source} since frame ${frame} (${detail})`;
}

/** Loads count from 0, as they do in `--load` and the option `load`. */
export function describePosition({ frame, load }: Position): string {
  return `frame ${frame}${load > 0 ? ` of load ${load}` : ""}`;
}
