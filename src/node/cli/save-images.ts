import { randomBytes } from "node:crypto";
import path from "node:path";
import type { Capture } from "../../protocol/commands/capture.ts";
import { DEFAULT_CAPTURE_FOLDER, saveCapture } from "../capture-folder.ts";
import { findProject } from "../connect/find-host.ts";
import type { InlineCapture } from "../images.ts";

/** Replaces each capture's base64 with the path of a file that holds the image. */
export async function saveImages(captures: InlineCapture[]): Promise<void> {
  const folder = path.join(findProject().folder, DEFAULT_CAPTURE_FOLDER);
  for (const capture of captures) {
    const name = `frame-${Number(capture.frame)}-${randomBytes(3).toString("hex")}.png`;
    capture.absolutePath ??= (
      await saveCapture(folder, { path: name, base64: capture.base64 })
    ).absolutePath;
    delete (capture as Capture).base64;
  }
}
