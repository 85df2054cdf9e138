import { z } from "zod";
import { lazily } from "../../util/lazily.ts";
import { allowanceMs, declare } from "../command.ts";
import { LIMITS } from "../limits.ts";
import { savePath } from "./save-path.ts";
import { target } from "./target.ts";

export interface SavedFile {
  absolutePath: string;
  /** Of the PNG, in hex. It tells whether the file has since been written over. */
  sha256: string;
}

export interface Capture extends Partial<SavedFile> {
  frame: number;
  source: "camera" | "screen" | "scene";
  via?: "html2canvas" | "browser";
  width: number;
  height: number;
  /** Image pixels per CSS pixel: divide a point in the image by it to get a point to click. */
  scale: number;
  /** Present when the image is stretched, and `scale` holds for x alone. */
  scaleY?: number;
  /** The image's top left in CSS pixels from the canvas's. Absent when they are the same. */
  origin?: { x: number; y: number };
  /** The scene was drawn again for this capture, with the game's render callbacks off. */
  repainted?: true;
  /** Set when the image is a contact sheet. `frame` is then its trigger, and `scale` a cell's. */
  filmstrip?: { frame: number; x: number; y: number; width: number; height: number }[];
  encoding: "png";
  bytes: number;
  savedPath?: string;
  base64?: string;
}

const side = lazily(() =>
  z
    .int()
    .min(1)
    .max(LIMITS.captureSide, `A capture is at most ${LIMITS.captureSide} px a side.`)
    .optional(),
);

const output = lazily(() => ({
  save_path: savePath().optional().describe("A .png path inside the capture folder"),
  width: side().describe("Image width in pixels. Alone, it keeps the aspect ratio."),
  height: side().describe("Image height in pixels. Alone, it keeps the aspect ratio."),
  include_image: z.boolean().default(false).describe("Return base64 even when saving"),
  max_resolution: side().describe("Shrink the image until its longer side is at most this"),
}));

export const gameViewParameters = lazily(() =>
  z.object({
    source: z
      .enum(["camera", "screen"])
      .default("camera")
      .describe(
        "camera: the canvases alone. screen: with the DOM, as a page with no canvas always is.",
      ),
    ...output(),
    via: z
      .enum(["html2canvas", "browser"])
      .optional()
      .describe("How screen is taken. Default: browser under Playwright, else html2canvas."),
    target: target().optional().describe("Crop to this object"),
    mask: z
      .array(target())
      .max(LIMITS.captureMasks)
      .optional()
      .describe("Paint over every object that matches one of these"),
  }),
);

export type GameViewParameters = z.output<ReturnType<typeof gameViewParameters>>;
export type OutputParameters = z.output<z.ZodObject<ReturnType<typeof output>>>;

export function checkVia({ source, via }: GameViewParameters, context: z.RefinementCtx): void {
  if (via !== undefined && source !== "screen") {
    context.addIssue('via applies to source "screen" alone; set that source or drop via.');
  }
}

export const captureGameView = declare<Capture>()({
  name: "capture_game_view",
  description: "Capture the game as a PNG: the next frame, or the frame on which time stopped.",
  tags: ["capture"],
  readOnly: true,
  args: () => gameViewParameters().superRefine(checkVia),
});

export const captureSceneView = declare<Capture>()({
  name: "capture_scene_view",
  description: "Capture the whole stage, off-screen parts too, with objects boxed and numbered.",
  tags: ["capture"],
  readOnly: true,
  args: () => z.object(output()),
});

export const hashFrames = declare<{ frame: number; hashes: number[] }>()({
  name: "hash_frames",
  description: "Run frames, and get a hash of the pixels of this frame and of each one that ran.",
  tags: ["capture"],
  keepsPicture: true,
  needsFrames: () => true,
  args: () =>
    z.object({
      frames: z.int().min(0).max(LIMITS.hashFrames.frames).describe("How many frames to run"),
      source: gameViewParameters().shape.source,
    }),
  schedule: ({ frames }) => ({
    takesTurn: true,
    blocksMs: allowanceMs(frames) + frames * LIMITS.hashFrames.frameMs,
  }),
});
