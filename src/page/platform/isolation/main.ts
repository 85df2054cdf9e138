import { original, originals, save } from "./originals.ts";
import { listable, own, replacements } from "./own-objects.ts";

/** What the code that `scripts/isolate.ts` writes can call. */
export default {
  own,
  listable,
  originals,
  save,
  original: (path: string): unknown => replacements[path] ?? original(path),
};
