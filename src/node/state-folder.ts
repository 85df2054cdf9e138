import { writeFile } from "node:fs/promises";
import path from "node:path";

export const STATE_FOLDER = ".sameframe";

/** If `folder` exists in a `.sameframe` folder, makes that one ignore itself in git. */
export async function ignoreInGit(folder: string): Promise<void> {
  const parts = path.resolve(folder).split(path.sep);
  const index = parts.lastIndexOf(STATE_FOLDER);
  if (index < 0) return;
  await writeFile([...parts.slice(0, index + 1), ".gitignore"].join(path.sep), "*\n");
}
