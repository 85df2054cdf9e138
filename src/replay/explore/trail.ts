import type { Script } from "./script.ts";

/** One bout of a run, with its times in the run, and what came of it. */
export interface Leg extends Script {
  /** The ids of the views before and after it. */
  from: string;
  to: string;
  /** It changed what the game has saved. */
  saved?: boolean;
}

const ON_THE_WAY = 0.7;

/**
 * A run as one script. Each act is marked with the round trips that it is part of: out from a screen
 * and back to it, or a whole page load. What is on no round trip is the way, and is likely to be needed.
 */
export function scriptOf(trail: readonly Leg[]): Script {
  const trips = trail.map((): number[] => []);
  const needed = new Set<number>();
  let [way, saves, loadedAt]: [number[], number[], number] = [[], [], 0];
  const closeTrip = (first: number, last: number): void => {
    for (const each of trips.slice(first, last + 1)) each.unshift(last);
  };
  for (const [index, leg] of trail.entries()) {
    if (isReload(leg)) {
      for (const kept of [...way, ...saves, index]) needed.add(kept);
      closeTrip(loadedAt, index);
      [way, saves, loadedAt] = [[], [], index + 1];
      continue;
    }
    // What was saved outlasts a reload, and so does the way to where that was done.
    if (leg.saved) saves = [...way, index];
    if (index === trail.length - 1 && leg.from === leg.to) break;
    way.push(index);
    const back = way.findIndex((earlier) => trail[earlier]?.from === leg.to);
    if (back >= 0 && index < trail.length - 1) closeTrip(way.splice(back)[0] as number, index);
  }
  for (const index of way) needed.add(index);
  const acts = trail.flatMap(({ acts }, index) => {
    const need = needed.has(index) ? ON_THE_WAY / acts.length : 0;
    return acts.map((act) => ({ ...act, need, trips: trips[index] }));
  });
  return { acts, end: trail.at(-1)?.end ?? 0 };
}

export function isReload({ acts }: Script): boolean {
  return acts.some(({ type }) => type === "reload");
}
