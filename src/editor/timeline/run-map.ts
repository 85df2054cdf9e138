import { type Entry, entriesOf, type Position, type Recording } from "../../protocol/recording.ts";
import { clip } from "../../util/text.ts";

export const KINDS = ["input", "sound", "wait", "mark", "error"] as const;

/** Something that the timeline shows at a frame. */
export interface Moment extends Position {
  kind: (typeof KINDS)[number];
  text: string;
}

const TEXT_LENGTH = 100;

/** Lays a run's page loads end to end. An offset counts frames from the start of the first. */
export class RunMap {
  /** The last frame of each load. */
  readonly ends: readonly number[];

  /** `now` may be later than what has been read of the recording. */
  constructor(ends: readonly number[], now: Position) {
    this.ends = Array.from({ length: Math.max(ends.length, now.load + 1) }, (_, load) =>
      Math.max(ends[load] ?? 0, load === now.load ? now.frame : 0),
    );
  }

  get end(): Position {
    return { load: this.ends.length - 1, frame: this.ends.at(-1) ?? 0 };
  }

  offsetOf({ load, frame }: Position): number {
    return this.ends.slice(0, load).reduce((sum, end) => sum + end + 1, frame);
  }

  /** The nearest that the run has. */
  positionAt(offset: number): Position {
    let frame = Math.max(Math.round(offset), 0);
    for (const [load, end] of this.ends.entries()) {
      if (frame <= end) return { load, frame };
      frame -= end + 1;
    }
    return this.end;
  }
}

/** Moves of the pointer are left out, since they would fill the whole line. */
export function momentsOf(recording: Recording): Moment[] {
  return recording.loads.flatMap((_, load) =>
    entriesOf(recording, load).flatMap((entry): Moment[] => {
      const [kind, text] = describe(entry) ?? [];
      return kind ? [{ load, frame: entry.frame, kind, text: clip(`${text}`, TEXT_LENGTH) }] : [];
    }),
  );
}

function describe(entry: Entry): [Moment["kind"], string] | undefined {
  if ("mark" in entry) return ["mark", entry.mark];
  if ("error" in entry) return ["error", entry.error.message];
  if ("command" in entry) return ["input", entry.command];
  if (!("input" in entry)) return undefined;
  const { action, key, dx, dy, x } = entry.input;
  if (action === "move" || action === "release" || (!action && (dx ?? dy) !== undefined))
    return undefined;
  const device = key ?? (x === undefined ? Object.keys(entry.input)[0] : "pointer");
  return ["input", [device !== "action" && device, action].filter(Boolean).join(" ")];
}
