export type ClockName = "realtime" | "paced" | "stepped";
export type PlayMode = "stopped" | "playing" | "paused";

/** Something that a stepped run has used and that the clock does not control. */
export interface Uncontrolled {
  source: string;
  /** The frame of its first use. */
  frame: number;
  detail: string;
}

/** The part of the status that the page owns and mirrors to the worker. */
export interface PageState {
  mode: "editor" | "player";
  playMode: PlayMode;
  clock: ClockName;
  /** The number of frames run so far. The first frame is 1. */
  frame: number;
  /** The engine and its back end, such as `pixi 8.23.0 webgl`. Null without an adapter. */
  renderer: string | null;
  url: string;
  /** What the settle gate still waits for. Empty once the game is ready. */
  pending: string[];
  /** Why the game will never become ready. */
  startError?: string;
  /** The game's canvas has lost its WebGL context. */
  contextLost?: boolean;
  /** What seeds `Math.random`, if anything does. */
  seed?: number;
  /** What may keep a stepped run from being repeatable. */
  clockWarnings?: string[];
  /** On the stepped clock, what may keep this run from repeating. */
  uncontrolled?: Uncontrolled[];
}

export type ClockReport = Pick<PageState, "clockWarnings" | "uncontrolled">;

export interface Status extends Partial<PageState> {
  status: "ready" | "settling" | "stalled" | "disconnected";
  /** Differs for each page load. */
  pageId?: string;
  stalledSinceFrame?: number;
  stalledMs?: number;
  /** The command that holds the queue, and the number that wait behind it or for the game to settle. */
  running?: string | null;
  queued?: number;
  /** Why the status is `disconnected`, and what to do. */
  error?: string;
  errorCode?: string;
}

export interface Progress {
  title?: string;
  info?: string;
  current?: number;
  total?: number;
}
