/** Scripts that are like a failing one, for the shrinker to try. */
import { type Act, gapsOf, type Script, shifted, withGaps } from "./script.ts";

/** A failure that comes this soon after an act is taken to be its doing. */
const AT_ONCE = 30;
/** How many of the last acts each round of an encore repeats. */
const ROUNDS = [1, 1, 1, 1, 2, 2, 2];
const ENCORE_GAP = 20;

export function lastLoadOf({ acts, end }: Script): Script {
  const reload = acts.findLastIndex(({ type }) => type === "reload");
  return shifted({ acts: acts.slice(reload + 1), end }, -(acts[reload]?.at ?? 0));
}

/** With no gap longer than `most`, but for the last, which the failure itself ends. */
export function capped(script: Script, most: number): Script {
  const gaps = gapsOf(script);
  return withGaps(
    script,
    gaps.map((gap, index) => (index === gaps.length - 1 ? gap : Math.min(gap, most))),
  );
}

export function without({ acts, end }: Script, goes: (act: Act) => boolean): Script {
  return { acts: acts.filter((act) => !goes(act)), end };
}

/**
 * Without some acts, and without the time from the first to the last of each row of them. If a pause
 * went and its time stayed, the game would run on meanwhile.
 */
export function spliced(script: Script, goes: (act: Act) => boolean): Script {
  const cuts = script.acts.flatMap((act, index) => {
    const next = script.acts[index + 1];
    return next && goes(act) && goes(next) ? { from: act.at, to: next.at } : [];
  });
  const timeOf = (time: number): number =>
    cuts.reduce((left, { from, to }) => left - Math.max(0, Math.min(time, to) - from), time);
  const acts = script.acts.flatMap((act) => {
    if (goes(act)) return [];
    const at = timeOf(act.at);
    return { ...act, at, frames: act.frames && Math.max(1, timeOf(act.at + act.frames) - at) };
  });
  // What comes of waiting needs as long as before.
  return { acts, end: endsOnAct(script) ? timeOf(script.end) : script.end };
}

/**
 * Goes on with its last acts again and again, up to `most` acts in all. A long run may have worn down
 * the money or filled the bag for the last act to fail, and that act can often do so by itself.
 */
export function withEncore(script: Script, most: number): Script {
  if (!endsOnAct(script)) return script;
  const { acts } = lastLoadOf(script);
  const encore = ROUNDS.flatMap((count) => acts.slice(-count))
    .slice(0, Math.max(0, most - script.acts.length))
    .map((act, index) => ({
      ...act,
      at: script.end + (index + 1) * ENCORE_GAP,
      frames: Math.min(act.frames, ENCORE_GAP / 2),
      need: 0.5,
      trips: [],
    }));
  const end = (encore.at(-1)?.at ?? -Infinity) + ENCORE_GAP;
  return { acts: [...script.acts, ...encore], end: Math.max(end, script.end) };
}

function endsOnAct({ acts, end }: Script): boolean {
  return end - (acts.at(-1)?.at ?? -Infinity) <= AT_ONCE;
}
