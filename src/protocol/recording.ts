/**
 * A recording is one run of a game as JSON: how it started, and what reached it on which frame.
 *
 * A run is a list of page loads, and frames count from 0 again in each. An entry's frame is the first
 * that must be played for the entry to have happened. So input, commands and socket events come just
 * before their frame, and a load's last ones may be for the frame after its `end`.
 */
import type { GameError } from "./game-error.ts";
import type { TimelineEvent } from "./input/timeline.ts";

export const RECORDING_VERSION = 1;

export interface Recording {
  version: typeof RECORDING_VERSION;
  url: string;
  /** The folder that was served there, if the CLI did that. */
  folder?: string;
  seed: number;
  /** Where `Date` started, in milliseconds since 1970. */
  date: number;
  viewport: { width: number; height: number };
  pixelRatio: number;
  locale: string;
  timeZone: string;
  storage: StorageSnapshot;
  /** The page had cookies. They are not recorded, so a replay starts with the browser's own. */
  hadCookies?: true;
  /** What was left out, as sentences. */
  omitted?: string[];
  /** At least one. */
  loads: Load[];
}

export interface Load {
  /** These four are for a load after the first, and default to the last ones given. */
  url?: string;
  date?: number;
  storage?: StorageSnapshot;
  viewport?: Recording["viewport"];
  /** The game itself went to this page, so nobody else need reload or navigate. */
  byGame?: true;
  /** The last frame that ran. */
  end: number;
  /** Read them with `entriesOf`, and write them with `withEntries`. */
  entries: PackedEntry[];
}

export interface StorageSnapshot {
  local: Record<string, string>;
  session: Record<string, string>;
  /** The databases that the game opened, by name. */
  indexedDB: Record<string, DatabaseSnapshot>;
}

export interface DatabaseSnapshot {
  version: number;
  stores: {
    name: string;
    keyPath: string | string[] | null;
    autoIncrement: boolean;
    indexes: { name: string; keyPath: string | string[]; unique: boolean; multiEntry: boolean }[];
    /** The keys and values, as the text that the devalue library makes of them. */
    records: string;
  }[];
}

export type RecordedInput = Omit<TimelineEvent, "frame">;

export interface SocketEvent {
  /** Which of the load's `WebSocket`s and `EventSource`s, in the order in which they were made. */
  id: number;
  /** `open`, `message`, `error`, `close`, or an `EventSource`'s own name. */
  type: string;
  text?: string;
  base64?: string;
  protocol?: string;
  lastEventId?: string;
  code?: number;
  reason?: string;
  /** An `error` after which an `EventSource` does not connect again, or a clean `close`. */
  final?: true;
}

/** How often `Math.random` had been called, and a hash of the scene, as a frame ended. */
export interface Checkpoint {
  random: number;
  scene: number;
}

export type Entry = {
  frame: number;
} /** `secret` marks input to a password field. It is only in memory, never in a recording. */ & (
  | { input: RecordedInput; secret?: true }
  | { command: string; parameters: unknown }
  | { socket: SocketEvent }
  | { mark: string }
  | { checkpoint: Checkpoint }
  /** Its own `frame` is the log's, which is one less for an error in a timer or an input's listener. */
  | { error: Pick<GameError, "frame" | "source" | "message"> }
);

/** Moves are most of a person's play, so they are lists: to a point, of a finger, or by an offset. */
export type PackedEntry =
  | Entry
  | [frame: number, x: number, y: number, finger?: number]
  | [frame: number, by: "by", dx: number, dy: number];

/** A frame of a run. */
export interface Position {
  load: number;
  frame: number;
}

export function packEntry(entry: Entry): PackedEntry {
  if (!("input" in entry)) return entry;
  const { frame } = entry;
  const { action, x, y, dx, dy, pointer_type, finger, ...others } = entry.input;
  if (Object.values(others).some((value) => value !== undefined)) return entry;
  if (action === "move" && x !== undefined && y !== undefined && (dx ?? dy) === undefined) {
    if (pointer_type === "touch") return [frame, x, y, finger ?? 0];
    if (finger === undefined) return [frame, x, y];
  }
  const isOffset = (action ?? x ?? y ?? pointer_type ?? finger) === undefined;
  return isOffset && dx !== undefined && dy !== undefined ? [frame, "by", dx, dy] : entry;
}

export function unpackEntry(packed: PackedEntry): Entry {
  if (!Array.isArray(packed)) return packed;
  if (packed[1] === "by") return { frame: packed[0], input: { dx: packed[2], dy: packed[3] } };
  const [frame, x, y, finger] = packed;
  const touch = finger !== undefined && { pointer_type: "touch" as const, finger };
  return { frame, input: { action: "move", x, y, ...touch } };
}

export function frameOf(entry: PackedEntry): number {
  return Array.isArray(entry) ? entry[0] : entry.frame;
}

/** A load's entries, in order. `load` is by default the last. */
export function entriesOf({ loads }: Recording, load = loads.length - 1): Entry[] {
  return loads[load]?.entries.map(unpackEntry) ?? [];
}

/** The entries of every load, in order, each with its load. */
export function allEntries(recording: Recording): (Entry & Position)[] {
  return recording.loads.flatMap((_, load) =>
    entriesOf(recording, load).map((entry) => Object.assign({ load }, entry)),
  );
}

/** A copy in which one load has these entries, sorted by frame, and perhaps another end. */
export function withEntries(
  recording: Recording,
  entries: readonly Entry[],
  { load = recording.loads.length - 1, end }: { load?: number; end?: number } = {},
): Recording {
  const packed = [...entries].sort((a, b) => a.frame - b.frame).map(packEntry);
  const loads = recording.loads.map((old, index) =>
    index === load ? { ...old, end: end ?? old.end, entries: packed } : old,
  );
  return { ...recording, loads };
}

/** A copy that ends with a frame. `load` is by default the last. */
export function cutRecording(
  recording: Recording,
  frame: number,
  load = recording.loads.length - 1,
): Recording {
  const loads = recording.loads.slice(0, load + 1).map((old, index) => {
    if (index < load || frame > old.end) return old;
    return { ...old, end: frame, entries: old.entries.filter((entry) => frameOf(entry) <= frame) };
  });
  return { ...recording, loads };
}

export function endOf({ loads }: Recording): Position {
  return { load: loads.length - 1, frame: loads.at(-1)?.end ?? 0 };
}

/** For `sort`: from the earliest. */
export function comparePositions(a: Position, b: Position): number {
  return a.load - b.load || a.frame - b.frame;
}

/** Where and when a load began, and what was stored then. */
export function startOf(
  recording: Recording,
  load: number,
): Pick<Recording, "url" | "date" | "storage" | "viewport"> {
  let { url, date, storage, viewport } = recording;
  for (const next of recording.loads.slice(1, load + 1)) {
    ({ url = url, date = date, storage = storage, viewport = viewport } = next);
  }
  return { url, date, storage, viewport };
}

/** The text of a recording's file. It has an entry to a line, where indented JSON would be huge. */
export function recordingText({ loads, ...start }: Recording): string {
  const opened = (fields: object): string => JSON.stringify(fields).slice(0, -1);
  const texts = loads.map(({ entries, ...load }) => {
    const lines = entries.map((entry) => `\n${JSON.stringify(entry)}`);
    return `\n${opened(load)},"entries":[${lines.join(",")}]}`;
  });
  return `${opened(start)},"loads":[${texts.join(",")}]}\n`;
}
