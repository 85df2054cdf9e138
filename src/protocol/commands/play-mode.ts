import { z } from "zod";
import { declare } from "../command.ts";
import type { ClockName, PlayMode } from "../status.ts";

export interface EditorStatus {
  playMode: PlayMode;
  /** True while paused too. */
  isPlaying: boolean;
  isPaused: boolean;
  clock: ClockName;
  frame: number;
  /** Set when the main thread does not answer, and this is the last that was heard of it. */
  stalled?: true;
}

export function editorStatusOf(playMode: PlayMode, clock: ClockName, frame: number): EditorStatus {
  const isPlaying = playMode !== "stopped";
  return { playMode, isPlaying, isPaused: playMode === "paused", clock, frame };
}

const tags = ["editor/playmode"];

export const editorStatus = declare<EditorStatus>()({
  name: "editor_status",
  description: "Get the play mode, the clock and the frame number.",
  tags: ["editor"],
  mainThreadRequired: false,
  readOnly: true,
  args: () => z.object({}),
});

export const editorPlay = declare<EditorStatus>()({
  name: "editor_play",
  description: "Start the game, or resume it if it is paused.",
  tags,
  keepsPicture: true,
  recorded: true,
  args: () => z.object({}),
});

export const editorPause = declare<EditorStatus>()({
  name: "editor_pause",
  description: "Freeze all of game time. A paused game stays paused.",
  tags,
  keepsPicture: true,
  args: () => z.object({}),
});

export const editorStop = declare<EditorStatus>()({
  name: "editor_stop",
  description: "Leave play mode through the game's stop hook. Active waits are interrupted.",
  tags,
  keepsPicture: true,
  recorded: true,
  args: () => z.object({}),
});

export const reloadPage = declare<{ frame: number }>()({
  name: "reload_page",
  description: "Reload the game's page. It answers as the reload begins, before the game is ready.",
  tags: ["editor"],
  mainThreadRequired: false,
  keepsPicture: true,
  args: () => z.object({}),
});

export const editorStep = declare<{ frame: number; stepped: number }>()({
  name: "editor_step",
  description: "Run an exact number of frames. A game that plays in real time is paused first.",
  tags,
  keepsPicture: true,
  needsFrames: () => true,
  args: () => z.object({ frames: z.int().min(1).default(1).describe("How many frames to run") }),
});
