import type { ShadowRoots } from "../platform/shadow-roots.ts";
import type { Frames } from "./frames.ts";
import type { GameTime } from "./game-time.ts";
import type { Loads } from "./loads.ts";
import type { Timers } from "./timers.ts";

/**
 * A source is anything that gives the game time, randomness or events. It is a function that patches
 * the page once, before any game code runs, and returns the hooks that it needs, if any. Each has a
 * line in `sources/list.ts`.
 */
export type Source = ((host: SourceHost) => SourceHooks) | ((host: SourceHost) => void);

/** What the clock gives a source. */
export interface SourceHost {
  /** Whether runs are to repeat. If so, frames have a fixed length and time starts at 0. */
  readonly repeatable: boolean;
  /** Always set if runs are to repeat. */
  readonly seed: number | undefined;
  readonly time: GameTime;
  readonly frames: Frames;
  /** For what is due at a moment of game time. */
  readonly timers: Timers;
  /** For work with a beginning and an end, during which time stands still. It has a time limit. */
  readonly loads: Loads;
  readonly roots: ShadowRoots;
  /** Reports a use of something that may keep the run from repeating, by default on this frame. */
  uncontrolled(source: string, detail: string, frame?: number): void;
  /** Reports that the game has queued a task, which must run before the step goes on. */
  taskQueued(): void;
}

export interface SourceHooks {
  /** How fast to run unaided: the time scale while time flows, and 0 while it is still or stepped. */
  setSpeed?(speed: number): void;
  /** Whether something is in motion, which a frame would move on. */
  isActive?(): boolean;
  /** Called as each fixed step begins, before input. A promise while it runs some of the game's code. */
  beforeFrame?(): Promise<unknown> | undefined;
  /** Called while it is active, in each fixed step: after the timers, before the frame callbacks. */
  advance?(deltaMs: number): void;
  /**
   * A promise if the step must wait before it runs more of the game's code. It is asked several times
   * a frame, so it must be quick, and its promise must settle.
   */
  waitsFor?(): Promise<unknown> | undefined;
  /** A promise if a canvas cannot yet be drawn as this frame should be. Asked before anyone looks. */
  untilDrawn?(): Promise<unknown> | undefined;
  /** A promise if the page does not yet show what this frame should. Asked before a screenshot. */
  untilShown?(): Promise<unknown> | undefined;
  /** Sentences for the status, and for each command that steps. */
  warnings?(): string[];
}
