import { realpathSync } from "node:fs";
import path from "node:path";
import { STATE_FOLDER } from "./state-folder.ts";

/**
 * Whether a path leads into a `.sameframe` folder, by its text or through a link. One that holds
 * the served folder `root` itself does not count, as long as the path stays in `root`.
 */
export function isPrivate(file: string, root: string): boolean {
  return [path.relative(root, file), path.relative(realPathOf(root), realPathOf(file))].some(
    (form) => {
      const judged = form.startsWith("..") ? `${file}/${realPathOf(file)}` : form;
      return judged.toLowerCase().split(/[\\/]/).includes(STATE_FOLDER);
    },
  );
}

/** A path that leads nowhere is returned as it is. */
function realPathOf(file: string): string {
  try {
    return realpathSync.native(path.resolve(file));
  } catch {
    return file;
  }
}

/** The file path that a request's URL spells. Bytes that are not UTF-8 come out as they were sent. */
export function pathOfUrl(url: string): string {
  const encoded = url.replace(/[?#].*$/s, "");
  try {
    return decodeURIComponent(encoded);
  } catch {
    return encoded;
  }
}
