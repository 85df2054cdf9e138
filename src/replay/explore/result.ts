import type { Target } from "../../protocol/commands/target.ts";
import type { Recording } from "../../protocol/recording.ts";
import type { Uncontrolled } from "../../protocol/status.ts";

/**
 * `error` and `rejection` were not caught, a `hang` is a frame that does not end, `crash` is the
 * page's death, `dead_loop` a game that asks for no more frames, `asset` a load that failed, `nan`
 * an object whose place is no number, and `never` one of the user's conditions.
 */
export type FindingKind =
  "error" | "rejection" | "hang" | "crash" | "dead_loop" | "asset" | "nan" | "never";

/** A small PNG of one frame. */
export interface Thumbnail {
  load: number;
  frame: number;
  width: number;
  height: number;
  base64: string;
}

export interface Finding {
  kind: FindingKind;
  /** Text from the game. */
  message: string;
  stack?: string;
  /** For `never`: the condition's index in the list. */
  condition?: number;
  /** For `asset`: what could not be loaded. */
  url?: string;
  /** For `nan` in an engine's object: which, and the member that is no number. */
  target?: Target;
  member?: string;
  /** The page's frame on which it failed, in the recording's last load. */
  frame: number;
  load: number;
  /** How many presses, drags and other acts the recording holds, reloads included. */
  inputs: number;
  /** Those inputs in words, in order, such as `frame 31: click "Play" at 400, 300`. */
  steps: string[];
  /** It ends on the failure's frame. */
  recording: Recording;
  /** Whether it failed in the same way when the recording was played again in a fresh profile. */
  reproduced: boolean;
  /** False if time ran out, or the run was stopped, while a shorter recording was still sought. */
  shrunk: boolean;
  /** The real time after which it was first seen. */
  foundAfterMs: number;
  /** What led to it, oldest first. A hang has no picture of its own frame. */
  filmstrip: Thumbnail[];
}

/** A state of the game that showed something new to read or press. */
export interface Screen {
  texts: string[];
  /** How many inputs had been played when it was first reached. */
  inputs: number;
  picture?: Thumbnail;
}

export interface ExploreTotals {
  /** Real time. */
  elapsedMs: number;
  /** Frames played in the search, with those of going back. Shrinking is not counted. */
  frames: number;
  /** The same as game time. */
  playedSeconds: number;
  inputs: number;
  /** How often the search began again in a fresh profile. */
  runs: number;
}

export interface ExploreProgress extends ExploreTotals {
  phase: "exploring" | "shrinking";
  screens: number;
  findings: Pick<Finding, "kind" | "message">[];
}

export interface ExploreResult {
  url: string;
  seed: number;
  /** Which limit ended it. */
  stopped: "seconds" | "frames" | "maxFindings" | "startFailed" | "aborted";
  findings: Finding[];
  screens: Screen[];
  totals: ExploreTotals;
  /** What was kept from leaving the game, each once. */
  blocked: { kind: "navigation" | "popup" | "download" | "request"; url: string }[];
  /** What may keep the recordings from repeating. */
  uncontrolled: Uncontrolled[];
  warnings: string[];
}
