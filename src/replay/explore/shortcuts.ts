/**
 * A run wanders for thousands of acts, and most failures need only its end. So before any act is taken
 * out, ever longer ends of the run are tried, each after the shortest known way to where it began.
 */
import type { Routes } from "./routes.ts";
import { cutScript, joined, type Script, shifted } from "./script.ts";
import { asNeeded, isReload, type Leg, scriptOf } from "./trail.ts";

/** Long enough for most games to end by themselves if nobody plays. */
const IDLE: Script = { acts: [], end: 3600 };
const LONG_STAY = 600;

/** Scripts that may fail as `trail` did at `time`, the likeliest to be short first. */
export function shortcutsOf(trail: readonly Leg[], time: number, routes: Routes): Script[] {
  // From here on each leg counts from its own start.
  const legs = trail.flatMap((leg, index): Leg[] => {
    const start = trail[index - 1]?.end ?? 0;
    if (start > time || (start === time && !isReload(leg))) return [];
    return [{ ...leg, ...shifted(cutScript(leg, Math.min(leg.end, time)), -start) }];
  });
  const reload = legs.findLastIndex(isReload);
  const [before, after] = [legs.slice(0, Math.max(0, reload)), legs.slice(reload + 1)];
  // A first screen may go by itself, or take no input for a while.
  const opened = trail.find(({ from, to }) => from !== to)?.end ?? 0;
  const opening = { acts: [], end: Math.min(opened, LONG_STAY) };
  const via = (first: Leg | undefined, end: Leg[]): Script[] | undefined => {
    const way = first && end[0] ? routes.between(first.from, end[0].from) : [];
    return way && [...(way.length > 0 ? [opening] : []), ...way.map(asNeeded), ...end];
  };
  const saving = before.slice(0, before.findLastIndex(({ saved }) => saved) + 1);
  const saved = saving.length > 0 ? (via(legs[0], lastStays(saving, 1)) ?? before) : [];
  const leaving = legs[reload];
  // A game that loads a page by itself does so only after what led to that.
  const start = leaving?.acts.some((act) => "byGame" in act)
    ? [scriptOf(trail.slice(0, reload + 1))]
    : [...saved, ...(leaving ? [asNeeded(leaving)] : [])];
  const [stay, stays] = [lastStays(after, 1), lastStays(after, 4)];
  const isLong = joined(stay).end > LONG_STAY;
  return [after.slice(-1), ...(isLong ? [idly(stay)] : []), stay, idly(stays), stays].flatMap(
    (end) => {
      const rest = via(after[0], end);
      return rest ? [joined([...start, ...rest])] : [];
    },
  );
}

/** The legs since the screen changed for the `count`-th last time, with those that changed it marked. */
function lastStays(legs: Leg[], count: number): Leg[] {
  const changes = legs.slice(0, -1).flatMap(({ from, to }, index) => (from === to ? [] : index));
  return legs
    .slice((changes.at(-count) ?? -1) + 1)
    .map((leg) => (leg.from !== leg.to || leg.saved ? { ...leg, ...asNeeded(leg) } : leg));
}

/** Waits in place of playing. Only the last leg is left, and each single act that changed the screen. */
function idly(legs: Leg[]): Leg[] {
  return legs.map((leg, index) => {
    if (index === legs.length - 1) return leg;
    if (leg.from === leg.to) return { ...leg, acts: [] };
    return leg.acts.length === 1 ? leg : { ...leg, ...IDLE };
  });
}
