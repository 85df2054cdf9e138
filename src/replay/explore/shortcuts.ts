/**
 * A run wanders for thousands of acts, and most failures need only its end. So before any act is taken
 * out, ever longer ends of the run are tried, each after the shortest known way to where it began.
 */
import type { Routes } from "./routes.ts";
import { cutScript, type Script, shifted } from "./script.ts";
import { isReload, type Leg, scriptOf } from "./trail.ts";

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
  const [before, after] = [legs.slice(0, reload + 1), legs.slice(reload + 1)];
  // A first screen may go by itself, or take no input for a while.
  const opening = Math.min(trail.find(({ from, to }) => from !== to)?.end ?? 0, LONG_STAY);
  const via = ([first]: Leg[], end: Leg[]): Leg[] | undefined => {
    if (!first || !end[0] || first.from === end[0].from) return end;
    const way = routes.from(first.from).get(end[0].from);
    return way && [{ from: first.from, to: first.from, acts: [], end: opening }, ...way, ...end];
  };

  const saving = before.slice(0, before.findLastIndex(({ saved }) => saved) + 1);
  const saved = via(before, lastStays(saving, 1));
  // A game that loads a page by itself does so only after what led to that.
  const isByGame = before.at(-1)?.acts.some((act) => "byGame" in act);
  const start = saved && !isByGame ? [...saved, ...before.slice(-1)] : before;

  const stay = lastStays(after, 1);
  const isLong = stay.reduce((frames, { end }) => frames + end, 0) > LONG_STAY;
  const ends = [
    after.slice(-1),
    ...(isLong ? [idly(stay, routes)] : []),
    stay,
    idly(after, routes),
    lastStays(after, 4),
  ];
  return ends.flatMap((end) => {
    const rest = via(after, end);
    return rest ? [scriptOf(inRow([...start, ...rest]))] : [];
  });
}

/** The legs since the screen changed for the `count`-th last time. */
function lastStays(legs: Leg[], count: number): Leg[] {
  const changes = legs.slice(0, -1).flatMap(({ from, to }, index) => (from === to ? [] : index));
  return legs.slice((changes.at(-count) ?? -1) + 1);
}

/** Goes through the same screens, each time by one act or by waiting. Only the last leg is played. */
function idly(legs: Leg[], routes: Routes): Leg[] {
  return legs.map((leg, index) => {
    if (index === legs.length - 1) return leg;
    if (leg.from === leg.to) return { ...leg, acts: [] };
    if (leg.acts.length === 1) return leg;
    const exit = routes.exit(leg.from, leg.to);
    return exit?.acts.length ? exit : { ...leg, ...IDLE };
  });
}

function inRow(legs: Leg[]): Leg[] {
  let end = 0;
  return legs.map((leg) => {
    end += leg.end;
    return { ...leg, ...shifted(leg, end - leg.end) };
  });
}
