import { z } from "zod";
import { allowanceMs, declare } from "../command.ts";
import { frameCount } from "../input/actions.ts";
import { LIMITS } from "../limits.ts";
import type { Position } from "../recording.ts";

const tags = ["runtime/recording"];

export const markFrame = declare<Position & { name: string }>()({
  name: "mark_frame",
  description: "Give the current frame a name in the recording. A generated test compares it.",
  tags,
  mainThreadRequired: false,
  readOnly: true,
  args: () =>
    z.object({
      name: z
        .string()
        .trim()
        .min(1)
        .max(LIMITS.recording.markLength)
        .optional()
        .describe('Default: "frame-" and its number'),
    }),
});

export interface SeekResult extends Position {
  /** The page now reloads and plays to the frame by itself. `run` in the status tells how far. */
  reloading?: true;
}

export const seekFrame = declare<SeekResult>()({
  name: "seek_frame",
  description:
    "Go to a frame of this run. To go back, it answers at once, and the page reloads and replays.",
  tags,
  keepsPicture: true,
  needsFrames: () => true,
  args: () =>
    z.object({
      frame: frameCount().min(0, "A frame is 0 or more.").describe("The frame to stop after"),
      load: z.int().min(0).optional().describe("Which page load of the run. Default: this one."),
      check: z.boolean().optional().describe("False goes on past checkpoints that differ"),
    }),
  schedule: ({ frame }) => ({ takesTurn: true, blocksMs: allowanceMs(frame) }),
});
