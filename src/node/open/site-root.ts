import { existsSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { upFrom } from "../state-folder.ts";

/** An address on the same site, in an attribute or a static import. */
const REFERENCE =
  /(?:\b(?:src|href)\s*=\s*["']?|\b(?:from|import)\s*["'])(\/?[\w.][\w./@-]*)(?=["'\s>?#])/gi;
const MOST_FILES = 200;

/**
 * The folder to serve for an HTML file. That is its own, unless it names files above that, as an example
 * does with `../../dist/engine.js`. The game may be anyone's, so it is never above its own project.
 */
export function siteRootOf(page: string): string {
  const allowed = foldersOfProject(path.dirname(page));
  const levels = filesUsedBy(page).map((file) =>
    allowed.findIndex((folder) => !path.relative(folder, file).startsWith("..")),
  );
  return allowed[Math.max(0, ...levels)] as string;
}

/** `own` and its parents, up to its repository or package. A home folder may look like either. */
function foldersOfProject(own: string): string[] {
  const outside = upFrom(homedir());
  const parents = upFrom(own).filter((folder) => folder === own || !outside.includes(folder));
  const tops = [".git", "package.json"].map((name) =>
    parents.findIndex((folder) => existsSync(path.join(folder, name))),
  );
  return parents.slice(0, Math.max(0, ...tops) + 1);
}

/**
 * The files that the page names, and those that its scripts import. None if it names one of its own
 * from the site's root, as in `/game.js`, which no other root would serve.
 */
function filesUsedBy(page: string): string[] {
  const own = path.dirname(page);
  const files = new Set([page]);
  for (const file of files) {
    if (files.size > MOST_FILES) break;
    if (file !== page && !/\.m?js$/.test(file)) continue;
    for (const [, reference = ""] of readFileSync(file, "utf8").matchAll(REFERENCE)) {
      if (reference.startsWith("/")) {
        if (isFile(path.join(own, reference))) return [];
        continue;
      }
      const used = path.resolve(path.dirname(file), reference);
      // A browser drops each `..` that goes above the site, so the page may work in its own folder.
      const clamped = path.join(own, path.join("/", path.relative(own, used)));
      const found = [clamped, used].find(isFile);
      if (found && !/\.html?$/i.test(found)) files.add(found);
    }
  }
  return [...files];
}

function isFile(file: string): boolean {
  try {
    return statSync(file).isFile();
  } catch {
    // A text that only looks like an address may be no path at all.
    return false;
  }
}
