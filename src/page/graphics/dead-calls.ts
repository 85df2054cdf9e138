import { type Effect, STATE, type Write } from "./effect.ts";

/** Bounds the search for a write that covers another. To forget one only keeps more calls. */
const MOST_COVERS = 32;

/** Counts on from one search to the next, so that no verdict outlasts its search. */
let liveCalls = 0;

/**
 * Marks the dead calls with 1. It goes from the last call to the first, and keeps for each resource
 * its covers: the live writes that come later, with no live read before them.
 */
export function findDeadCalls(calls: readonly { effect: Effect }[]): Uint8Array {
  const dead = new Uint8Array(calls.length);
  liveCalls++;
  const stateCovers = new Map<object, Write[]>();
  const imageCovers = new Map<object, Write[]>();

  function isCovered(write: Write): boolean {
    const covers = (write.part === STATE ? stateCovers : imageCovers).get(write.resource);
    for (let at = (covers?.length ?? 0) - 1; at >= 0; at--) {
      if (overwrites(covers?.[at] as Write, write)) return true;
    }
    return false;
  }

  function addCover(write: Write): void {
    const all = write.part === STATE ? stateCovers : imageCovers;
    const covers = all.get(write.resource);
    if (!covers) all.set(write.resource, [write]);
    else if (covers.push(write) > MOST_COVERS) covers.shift();
  }

  for (let index = calls.length - 1; index >= 0; index--) {
    const { effect } = calls[index] as { effect: Effect };
    const { writes, reads, readsAllState } = effect;
    // Many calls share one effect, and only a live call can change the verdict on it.
    if (effect.deadAt === liveCalls || (writes.length > 0 && writes.every(isCovered))) {
      effect.deadAt = liveCalls;
      dead[index] = 1;
      continue;
    }
    liveCalls++;
    for (const write of writes) if (write.overwrites) addCover(write);
    if (readsAllState) stateCovers.clear();
    for (const resource of reads) {
      stateCovers.delete(resource);
      imageCovers.delete(resource);
    }
  }
  return dead;
}

function overwrites(later: Write, earlier: Write): boolean {
  const claim = later.overwrites;
  if (later.part !== earlier.part) return false;
  if (typeof claim === "string") return claim === earlier.overwrites;
  return later.area.contains(earlier.area) && (typeof claim === "function" ? claim() : claim);
}
