import { describePosition } from "../../common/sentences.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { allEntries, type Position, type Recording } from "../../protocol/recording.ts";

export type Thrown = Position & { message: string };

export function marksOf(recording: Recording): (Position & { name: string })[] {
  return allEntries(recording).flatMap((entry) =>
    "mark" in entry ? [{ name: entry.mark, frame: entry.frame, load: entry.load }] : [],
  );
}

/** The first few different errors of a run, each where it first came. */
export function errorsOf(recording: Recording): Thrown[] {
  const first = new Map<string, Thrown>();
  for (const entry of allEntries(recording)) {
    if (!("error" in entry) || first.has(entry.error.message)) continue;
    const { message, frame } = entry.error;
    first.set(message, { message, frame, load: entry.load });
  }
  return [...first.values()].slice(0, LIMITS.gameErrors);
}

export function errorLine(error: Thrown): string {
  return `The game threw on ${describePosition(error)}: ${error.message}`;
}
