/**
 * A collection's storage grows in leaps, so its bytes may stand still while it fills, and a snapshot
 * has no lengths. So the page stores each length in a marker object, which the snapshot then holds.
 */
import type { HeapGraph } from "./heap-graph.ts";

const NOTE = "SameframeLength";

/** Runs on the array of all live objects, which it empties. The result must be held. */
export const NOTE_LENGTHS = `function () {
  class ${NOTE} {}
  const notes = [];
  for (const of of this.splice(0)) {
    try {
      const length = Array.isArray(of) ? of.length : of instanceof Map || of instanceof Set ? of.size : 0;
      if (length >= 16) notes.push(Object.assign(new ${NOTE}(), { of, length: String(length) }));
    } catch {}
  }
  return notes;
}`;

/** By node. */
export function notedLengths(graph: HeapGraph): Map<number, number> {
  const lengths = new Map<number, number>();
  for (let node = 0; node < graph.size; node++) {
    if (graph.name(node) !== NOTE || graph.type(node) !== "object") continue;
    const [of, length] = ["of", "length"].map((key) =>
      graph.edges(node).find(({ name }) => name === key),
    );
    if (of && length) lengths.set(of.to, Number(graph.name(length.to)));
  }
  return lengths;
}
