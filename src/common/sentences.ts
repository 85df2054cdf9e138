/** What the page, the editor and each front end say in the same words. */
import type { GameError } from "../protocol/game-error.ts";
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
  const uses = sources.map(
    ({ source, frame, detail }) => `${source} since frame ${frame} (${detail})`,
  );
  return `This run may not repeat, because the clock does not control: ${uses.join("; ")}.`;
}
