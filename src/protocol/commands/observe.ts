import { z } from "zod";
import { declare } from "../command.ts";
import { type ConsolePage, consoleQuery } from "../console-log.ts";
import { target } from "./target.ts";

export const readConsole = declare<ConsolePage>()({
  name: "console",
  description:
    "Read the game's logs, uncaught errors and unhandled rejections, each with its frame.",
  tags: ["observability/console"],
  mainThreadRequired: false,
  readOnly: true,
  args: consoleQuery,
});

export const clearConsole = declare<{ cleared: number; cursor: number }>()({
  name: "clear_console",
  description: "Empty the log that console reads. Sequence numbers go on counting.",
  tags: ["observability/console"],
  keepsPicture: true,
  args: () => z.object({}),
});

export interface Sound {
  /** The URL that it came from. Null if it has none that is known, as when the game made it. */
  name: string | null;
  /** The first frame that ended after it had started. */
  frame: number;
  /** As it started, with every gain on the way to the speakers. 1 is full, and 0 is muted. */
  volume: number;
}

export const getSounds = declare<{ sounds: Sound[] }>()({
  name: "get_sounds",
  description: "List the sounds that the game has started, each with its URL, frame and volume.",
  tags: ["observability/sound"],
  readOnly: true,
  args: () =>
    z.object({
      since: z.int().min(0).default(0).describe("Only the sounds of the frames after this one"),
    }),
});

export interface PerformanceStats {
  frame: number;
  /** Frames per real second, over the last second. 0 while none run. */
  fps: number;
  /** Real time that the main thread spent in each of the latest frames. Null before the first. */
  frameTimeMs: { mean: number; median: number; p95: number; max: number; frames: number } | null;
  /** The stage and everything on it. Null without a stage. */
  nodes: number | null;
  /** The JavaScript heap. Null where the browser does not tell. */
  memory: { usedBytes: number; totalBytes: number; limitBytes: number } | null;
  /** What has made a fast-forwarded game draw before a run's end, such as `readPixels`. Commonest first. */
  forcedDraws: { cause: string; count: number }[];
}

export const getPerformanceStats = declare<PerformanceStats>()({
  name: "get_performance_stats",
  description: "Get the frame rate, recent frame times, the number of scene nodes and memory use.",
  tags: ["observability/performance"],
  readOnly: true,
  args: () => z.object({}),
});

export const evaluate = declare<unknown>()({
  name: "eval",
  description: "Run JavaScript in the page, with the exposed roots in scope, and return its value.",
  tags: ["scripts/eval"],
  args: () =>
    z.object({
      code: z
        .string()
        .trim()
        .min(1, "Give some JavaScript.")
        .describe("An expression, or a body that returns. It may await."),
      target: target().optional().describe("One object, which the code sees as `target`"),
    }),
});
