export type ClockName = "realtime" | "paced" | "stepped";
export type PlayMode = "stopped" | "playing" | "paused";

/** Something that a stepped run has used and that the clock does not control. */
export interface Uncontrolled {
  source: string;
  /** The frame of its first use. */
  frame: number;
  detail: string;
}

export interface RunStatus {
  /** The index of this page load in the run. */
  load: number;
  /** It has come from a replay or a seek back, so what the game stores goes to a private copy. */
  replayed?: true;
  /** While recorded frames lie ahead: this load's last one. */
  end?: number;
  /** The page is on its way to a frame. */
  seeking?: true;
  /** Why it stopped short, or where it left its recording. */
  failure?: { errorCode: string; error: string; details?: unknown };
  /** How this page differs from the one that was recorded. */
  warnings?: string[];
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
  /** Where the page is in the run that is being recorded. */
  run?: RunStatus;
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
