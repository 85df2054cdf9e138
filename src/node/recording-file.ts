import { readFile, stat } from "node:fs/promises";
import path from "node:path";
import { CommandError, messageOf } from "../protocol/command-error.ts";
import { LIMITS } from "../protocol/limits.ts";
import type { Recording } from "../protocol/recording.ts";
import { readRecording } from "../replay/read-recording.ts";
import { ReplayClient } from "../replay/replay-client.ts";

/** Reads and checks a recording's file. Throws `invalid_recording`. */
export async function loadRecording(file: string | URL): Promise<Recording> {
  const bytes = await readBounded(file).catch((thrown: unknown) => {
    throw new CommandError("invalid_recording", `Cannot read ${file}: ${messageOf(thrown)}.`);
  });
  // Windows PowerShell saves a command's output as UTF-16.
  return readRecording(bytes.toString(bytes[0] === 0xff ? "utf16le" : "utf8"));
}

async function readBounded(file: string | URL): Promise<Buffer> {
  const { fileBytes } = LIMITS.recording;
  if ((await stat(file)).size > fileBytes) throw new Error(`it is over ${fileBytes} bytes`);
  return readFile(file);
}

/** How a recording or a test names a folder: from the working one if it is inside, so that both can move. */
export function folderName(folder: string): string {
  const inner = path.relative(".", folder);
  const isInside = !inner.startsWith("..") && !path.isAbsolute(inner);
  return isInside ? inner.replaceAll(path.sep, "/") || "." : folder;
}

/** In Node, `replay` also takes a path. */
export class NodeClient extends ReplayClient {
  protected override async readRecording(given: unknown): Promise<Recording> {
    const isPath = given instanceof URL || (typeof given === "string" && !/^\s*\{/.test(given));
    return isPath ? loadRecording(given) : readRecording(given);
  }
}
