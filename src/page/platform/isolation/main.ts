import { original, originals, save } from "./originals.ts";
import { listable, own, replacements } from "./own-objects.ts";

// Only the editor uses it, and by the time that loads, a replay has put its own in its place.
save("localStorage");

/** What the code that `scripts/isolate.ts` writes can call. */
export default {
  own,
  listable,
  originals,
  save,
  original: (path: string): unknown => replacements[path] ?? original(path),
};
