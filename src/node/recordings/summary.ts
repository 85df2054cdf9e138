import { LIMITS } from "../../protocol/limits.ts";
import { entriesOf, type Position, type Recording } from "../../protocol/recording.ts";

export type Thrown = Position & { message: string };

export function marksOf(recording: Recording): (Position & { name: string })[] {
  return recording.loads.flatMap((_, load) =>
    entriesOf(recording, load).flatMap((entry) =>
      "mark" in entry ? [{ name: entry.mark, frame: entry.frame, load }] : [],
    ),
  );
}

/** The first few different errors of a run, each where it first came. */
export function errorsOf(recording: Recording): Thrown[] {
  const first = new Map<string, Thrown>();
  for (const load of recording.loads.keys()) {
    for (const entry of entriesOf(recording, load)) {
      if (!("error" in entry) || first.has(entry.error.message)) continue;
      const { message, frame } = entry.error;
      first.set(message, { message, frame, load });
    }
  }
  return [...first.values()].slice(0, LIMITS.gameErrors);
}

export function placeText({ frame, load }: Position): string {
  return `frame ${frame}${load > 0 ? ` of load ${load}` : ""}`;
}

export function errorLine(error: Thrown): string {
  return `The game threw on ${placeText(error)}: ${error.message}`;
}
