import type { Script } from "./script.ts";

/** One bout of a run, with its times in the run, and what came of it. */
export interface Leg extends Script {
  /** The ids of the views before and after it. */
  from: string;
  to: string;
  /** It changed what the game has saved. */
  saved: boolean;
}

const ON_THE_WAY = 0.7;

/**
 * A run as one script, in which the acts that lead to its last screen are marked as likely to be
 * needed. Those are what is left when each round trip to an earlier screen is taken out.
 */
export function scriptOf(trail: readonly Leg[]): Script {
  const marked = new Set<Leg>();
  let way: Leg[] = [];
  let saves: Leg[] = [];
  for (const leg of trail) {
    if (isReload(leg)) {
      for (const kept of [...way, ...saves, leg]) marked.add(kept);
      [way, saves] = [[], []];
      continue;
    }
    // What was saved outlasts a reload, and so does the way to where that was done.
    if (leg.saved) saves = [...way, leg];
    const back = way.findIndex(({ from }) => from === leg.to);
    if (back >= 0 && leg !== trail.at(-1)) way.length = back;
    else if (leg.from !== leg.to) way.push(leg);
  }
  for (const leg of way) marked.add(leg);
  const acts = trail.flatMap((leg) => (marked.has(leg) ? asNeeded(leg) : leg).acts);
  return { acts, end: trail.at(-1)?.end ?? 0 };
}

export function isReload({ acts }: Script): boolean {
  return acts.some(({ type }) => type === "reload");
}

/** Marks a bout of which probably one act is needed. */
export function asNeeded({ acts, end }: Script): Script {
  return { acts: acts.map((act) => ({ ...act, need: ON_THE_WAY / acts.length })), end };
}
