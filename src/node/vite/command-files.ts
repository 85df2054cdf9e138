import { readdirSync } from "node:fs";
import path from "node:path";
import type { ResolvedConfig } from "vite";

export const COMMAND_FILES = "**/*.commands.{ts,js}";

const NAME = /\.commands\.[tj]s$/;

type Project = Pick<ResolvedConfig, "root" | "publicDir" | "build">;

/** The command files under the root, as sorted paths relative to it. */
export function findCommandFiles(project: Project, folder = ""): string[] {
  return entriesOf(path.join(project.root, folder))
    .flatMap((entry) => {
      const relative = path.posix.join(folder, entry.name);
      if (!entry.isDirectory()) return isCommandFile(project, relative) ? [relative] : [];
      return isSource(project, relative) ? findCommandFiles(project, relative) : [];
    })
    .sort();
}

export function isCommandFile(project: Project, relative: string): boolean {
  return NAME.test(relative) && isSource(project, relative);
}

function isSource({ root, publicDir, build }: Project, relative: string): boolean {
  const isHidden = (name: string): boolean => name.startsWith(".") || name === "node_modules";
  const inside = path.join(root, relative, path.sep);
  const isIn = (other: string): boolean => inside.startsWith(path.resolve(root, other) + path.sep);
  const others = [publicDir, build.outDir].filter(
    // A build may go to the root's parent, or to the root itself.
    (other) => other && !path.join(root, path.sep).startsWith(path.resolve(root, other) + path.sep),
  );
  return !relative.split("/").some(isHidden) && !others.some(isIn);
}

function entriesOf(folder: string): { name: string; isDirectory(): boolean }[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    // A folder that the user may not read holds none of their commands.
    return [];
  }
}
