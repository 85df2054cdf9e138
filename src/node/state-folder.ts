import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";

export const STATE_FOLDER = ".sameframe";

/** If `folder` is or lies in a `.sameframe` folder, makes that one ignore itself in git. */
export function ignoreInGit(folder: string): void {
  const parts = path.resolve(folder).split(path.sep);
  const index = parts.lastIndexOf(STATE_FOLDER);
  if (index < 0) return;
  const state = parts.slice(0, index + 1).join(path.sep);
  mkdirSync(state, { recursive: true });
  writeFileSync(path.join(state, ".gitignore"), "*\n");
}

/** `folder`, then each of its parents. */
export function upFrom(folder: string): string[] {
  const here = path.resolve(folder);
  const parent = path.dirname(here);
  return parent === here ? [here] : [here, ...upFrom(parent)];
}
