import { type AreaRead, type Effect, STATE, type Write } from "./effect.ts";

/** Bounds the search for a write that covers another. To forget one only keeps more calls. */
const MOST_COVERS = 32;

/** Counts on from one search to the next, so that no verdict outlasts its search. */
let liveCalls = 0;

/**
 * Marks the dead calls with 1. It goes from the last call to the first, and keeps for each resource
 * its covers: the live writes that come later, with no live read before them. A read of an area sets
 * the covers aside, and they hold again once a live write has supplied that whole area.
 */
export function findDeadCalls(calls: readonly { effect: Effect }[]): Uint8Array {
  const dead = new Uint8Array(calls.length);
  liveCalls++;
  const stateCovers = new Map<object, Write[]>();
  const imageCovers = new Map<object, Write[]>();
  const setAside = new Map<object, { read: AreaRead; covers: Write[] }>();

  function isCovered(write: Write): boolean {
    const covers = (write.part === STATE ? stateCovers : imageCovers).get(write.resource);
    for (let at = (covers?.length ?? 0) - 1; at >= 0; at--) {
      if (overwrites(covers?.[at] as Write, write)) return true;
    }
    return false;
  }

  function addCover(write: Write): void {
    const all = write.part === STATE ? stateCovers : imageCovers;
    const aside = all === imageCovers ? setAside.get(write.resource) : undefined;
    if (aside && fills(write, aside.read)) {
      const restored = aside.covers.filter(({ part }) => part === write.part);
      all.set(write.resource, restored);
      setAside.delete(write.resource);
      if (isCovered(write)) return;
    }
    const covers = all.get(write.resource);
    if (!covers) all.set(write.resource, [write]);
    else if (covers.push(write) > MOST_COVERS) covers.shift();
  }

  for (let index = calls.length - 1; index >= 0; index--) {
    const { effect } = calls[index] as { effect: Effect };
    const { writes, reads, areaRead, readsAllState } = effect;
    // Many calls share one effect, and only a live call can change the verdict on it.
    if (effect.deadAt === liveCalls || (writes.length > 0 && writes.every(isCovered))) {
      effect.deadAt = liveCalls;
      dead[index] = 1;
      continue;
    }
    liveCalls++;
    for (const write of writes) if (write.overwrites) addCover(write);
    if (readsAllState) stateCovers.clear();
    if (areaRead) {
      const { resource } = areaRead;
      setAside.set(resource, { read: areaRead, covers: imageCovers.get(resource) ?? [] });
      imageCovers.delete(resource);
    }
    for (const resource of reads) {
      if (setAside.size > 0) setAside.delete(resource);
      stateCovers.delete(resource);
      imageCovers.delete(resource);
    }
  }
  return dead;
}

function overwrites(later: Write, earlier: Write): boolean {
  const claim = later.overwrites;
  if (typeof claim !== "string") return fills(later, earlier);
  return later.part === earlier.part && claim === earlier.overwrites;
}

function fills(write: Write, { part, area }: Write | AreaRead): boolean {
  const claim = write.overwrites;
  if (write.part !== part || !write.area.contains(area)) return false;
  return typeof claim === "function" ? claim() : claim === true;
}
