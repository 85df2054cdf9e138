import { readFile } from "node:fs/promises";
import type { Capture, SavedFile } from "../../protocol/commands/capture.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { sha256Of } from "../capture-folder.ts";

/**
 * The latest saved images in base64, oldest first, by their hashes. A saved capture carries only
 * a path, and a later capture may be written over that file before the first one is compared.
 */
const kept = new Map<string, string>();
let keptLength = 0;

export function keepImage({ sha256 }: SavedFile, base64: string): void {
  forget(sha256);
  kept.set(sha256, base64);
  keptLength += base64.length;
  for (const oldest of kept.keys()) {
    if (keptLength <= LIMITS.keptImageBytes) break;
    forget(oldest);
  }
}

function forget(sha256: string): void {
  keptLength -= kept.get(sha256)?.length ?? 0;
  kept.delete(sha256);
}

/** The PNG of this very capture, whatever has happened to its file. */
export async function imageOf(capture: Capture): Promise<Buffer> {
  const { sha256 = "", base64 = kept.get(sha256), absolutePath = "", frame } = capture;
  if (base64 !== undefined) return Buffer.from(base64, "base64");
  const png = await readFile(absolutePath);
  if (!sha256 || sha256Of(png) === sha256) return png;
  throw new Error(
    `${absolutePath} no longer holds frame ${frame}. Give each capture its own save_path, or pass include_image.`,
  );
}
