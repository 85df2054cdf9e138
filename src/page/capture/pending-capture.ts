import { unwrap } from "../../common/envelope.ts";
import type { Capture, OutputParameters, SavedFile } from "../../protocol/commands/capture.ts";
import { quote } from "../../util/text.ts";
import type { WorkerLink } from "../platform/worker-link.ts";
import type { Framing } from "./framing.ts";
import type { SourceImage } from "./source-image.ts";

export interface FramedImage extends Pick<Capture, "source" | "via"> {
  image: SourceImage;
  framing: Framing;
  /** Complete once the image's pixels have come. */
  warnings?: readonly string[];
}

/** One frame, taken and not yet encoded. */
export interface PendingCapture extends FramedImage {
  frame: number;
  repainted: boolean;
  /** An eval may have changed the scene since, and it could not be repainted. */
  isStale: boolean;
  /** Lets go of the frame's pixels. */
  release(): void;
}

/** Has the worker encode the PNG, and Node save it if a path is given. */
export async function encodeCapture(
  link: WorkerLink,
  { image, framing, frame, source, via, repainted, isStale, warnings = [] }: PendingCapture,
  { save_path: path, include_image }: OutputParameters,
  warn: (message: string) => void,
): Promise<Capture> {
  const { base64, bytes } = await image.encode(link, framing);
  for (const warning of warnings) warn(warning);
  if (isStale) {
    warn(
      `This is frame ${frame} as the game drew it, before the last command: its own code has a part in the drawing, so it cannot be repainted. If the command changed the scene, step a frame to see that.`,
    );
  }
  const capture: Capture = {
    frame,
    source,
    via,
    width: framing.width,
    height: framing.height,
    ...framing.mapping,
    ...(repainted && { repainted }),
    encoding: "png",
    bytes,
  };
  if (path === undefined) return { ...capture, base64 };
  if (!link.services.includes("save")) {
    warn(`No Node process is attached to write ${quote(path)}, so the image is inline, in base64.`);
    return { ...capture, base64 };
  }
  const saved = unwrap(await link.call((bus) => bus.serve("save", { path, base64 }))) as SavedFile;
  return { ...capture, savedPath: path, ...saved, ...(include_image && { base64 }) };
}
