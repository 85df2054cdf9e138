import { createHash, randomUUID } from "node:crypto";
import { mkdir, realpath, rename, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { parseParameters } from "../common/parameters.ts";
import { CommandError, isCommandError, messageOf } from "../protocol/command-error.ts";
import type { SavedFile } from "../protocol/commands/capture.ts";
import { savePath } from "../protocol/commands/save-path.ts";
import { quote } from "../util/text.ts";
import { ignoreInGit, STATE_FOLDER } from "./state-folder.ts";

export const DEFAULT_CAPTURE_FOLDER = path.join(STATE_FOLDER, "captures");

const PNG_SIGNATURE = Buffer.from("\x89PNG\r\n\x1a\n", "latin1");

/**
 * Writes a capture. The page is not trusted: only a PNG is written,
 * only inside `folder`, and either whole or not at all.
 */
export async function saveCapture(
  folder: string,
  file: { path: string; base64: string },
): Promise<SavedFile> {
  const relative = parseParameters("save_path", savePath(), file.path);
  const png = Buffer.from(file.base64, "base64");
  if (!png.subarray(0, PNG_SIGNATURE.length).equals(PNG_SIGNATURE)) {
    throw new CommandError("save_failed", `${quote(relative)} was not saved: it is not a PNG.`);
  }
  try {
    await mkdir(folder, { recursive: true });
    ignoreInGit(folder);
    const directory = await makeInside(await realpath(folder), relative);
    // Renaming replaces a symlink of that name, where writing would follow it.
    const draft = path.join(directory, `.${randomUUID()}.tmp`);
    try {
      await writeFile(draft, png, { flag: "wx" });
      await rename(draft, path.join(directory, path.posix.basename(relative)));
    } finally {
      await rm(draft, { force: true });
    }
    return { absolutePath: path.resolve(folder, relative), sha256: sha256Of(png) };
  } catch (thrown) {
    if (isCommandError(thrown)) throw thrown;
    throw new CommandError(
      "save_failed",
      `Could not write ${quote(relative)} in ${folder}: ${messageOf(thrown)}`,
    );
  }
}

export function sha256Of(png: Buffer): string {
  return createHash("sha256").update(png).digest("hex");
}

/** Makes the file's folders one at a time, so that none is made beyond a link that leads out. */
async function makeInside(root: string, relative: string): Promise<string> {
  let directory = root;
  for (const name of path.posix.dirname(relative).split("/")) {
    const next = path.join(directory, name);
    await mkdir(next, { recursive: true });
    directory = await realpath(next);
    if (directory !== root && !directory.startsWith(path.join(root, path.sep))) {
      const message = `${quote(relative)} leads outside the capture folder through the link ${quote(name)}. Choose another save_path.`;
      throw new CommandError("invalid_path", message);
    }
  }
  return directory;
}
