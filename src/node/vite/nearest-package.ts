import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { upFrom } from "../state-folder.ts";

const MANIFEST = "package.json";

export function packageFolderOf(folder: string): string | undefined {
  return upFrom(folder).find((parent) => existsSync(path.join(parent, MANIFEST)));
}

export function packageNameOf(file: string): string | undefined {
  const folder = packageFolderOf(path.dirname(file));
  if (!folder) return undefined;
  const text = new TextDecoder().decode(readFileSync(path.join(folder, MANIFEST)));
  return JSON.parse(text).name;
}
