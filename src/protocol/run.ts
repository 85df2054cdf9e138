// What the page, its worker and the clients tell each other about the run that is being recorded.
import { looseName } from "../util/text.ts";
import { failure } from "./envelope.ts";
import type {
  DatabaseSnapshot,
  PackedEntry,
  Position,
  Recording,
  StorageSnapshot,
} from "./recording.ts";

/** A run as it is kept in memory. `withoutSecrets` makes the recording that users get. */
export interface Run {
  recording: Recording;
  /** What was typed into password fields. */
  secrets: string[];
  /** What the game has sent in headers such as `Authorization`. */
  credentials?: string[];
  /** The recording that is being played back, while some of it lies ahead. */
  script?: Recording;
}

export type RunUpdate =
  | { type: "began"; run: Run }
  | { type: "played"; entries: PackedEntry[]; end: number }
  | ({ type: "storage" } & Omit<StorageSnapshot, "indexedDB">)
  | { type: "database"; name: string; snapshot: DatabaseSnapshot }
  | { type: "marked"; frame: number; name: string }
  | { type: "evaluated"; frame: number; parameters: unknown }
  | { type: "secret" | "credential"; text: string }
  | { type: "omitted"; sentence: string }
  | { type: "branched" };

export interface ReplayPlan {
  script: Recording;
  /** The load to start with. */
  from: number;
  to: Position;
  /** Whether to compare checkpoints. */
  check: boolean;
  /** Whether the script's `eval` commands may run. */
  eval: boolean;
}

export const NOT_RECORDED = failure(
  "not_recorded",
  'The real-time clock does not repeat, so nothing is recorded on it. Use clock "paced" to play, or "stepped" in a script.',
);

/** A recorded command and, if it is a batch, its operations. */
export function commandsIn(
  command: string,
  parameters: unknown,
): { command: string; parameters: unknown }[] {
  const fieldOf = (holder: unknown, name: string): unknown =>
    Object.entries(Object(holder)).find(([key]) => looseName(key) === name)?.[1];
  const operations = looseName(command) === "batch" && fieldOf(parameters, "operations");
  const inner = (Array.isArray(operations) ? operations : []).map((operation) => ({
    command: String(fieldOf(operation, "command")),
    parameters: fieldOf(operation, "params") ?? {},
  }));
  return [{ command, parameters: parameters ?? {} }, ...inner];
}

export function holdsCode(command: string, parameters: unknown): boolean {
  return commandsIn(command, parameters).some((inner) => looseName(inner.command) === "eval");
}
