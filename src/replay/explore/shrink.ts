/**
 * Finds a shorter script that fails in the same way. Each try costs a page load, so it starts from
 * guesses at which acts matter, and removes the rest by probabilistic delta debugging: it drops the
 * set that promises most, and if the failure goes too, thinks each of those acts likelier to matter.
 */
import { type Act, gapsOf, kindOf, type Script, withGaps } from "./script.ts";
import { capped, lastLoadOf, spliced, withEncore, without } from "./variants.ts";

/** Plays a script. If it fails in the way that is sought, gives it as far as the failure. */
export type Attempt = (script: Script) => Promise<Script | undefined>;

const KEPT = "kept";
const LIKELY = 0.5;
/** Of the last acts before the failure, from the last. */
const RECENT_NEEDS = [0.7, 0.35, 0.2, 0.1];
/** Long enough for most fades and cooldowns. */
const SHORT_WAIT = 90;
/** A gap this short is not worth a page load of its own. */
const BRIEF = 8;
/** Scripts up to this long are worth the search for acts that undo each other. */
const FEW = 16;

export async function shrink(
  script: Script,
  attempt: Attempt,
  shortcuts: Script[] = [],
): Promise<void> {
  const shrinker = new Shrinker(script, attempt);
  await shrinker.tryEach(shortcuts.filter(({ acts }) => acts.length < script.acts.length));
  await shrinker.guess();
  await shrinker.trimEnd();
  await shrinker.dropTrips();
  await shrinker.drop(kindOf);
  if (shrinker.size > FEW) await shrinker.merge();
  for (let before = Infinity; shrinker.size < before; ) {
    await shrinker.drop();
    await shrinker.merge();
    await shrinker.dropRuns();
    before = shrinker.size;
    await shrinker.hurry();
    // With other timing, other acts may have become needless.
    if (shrinker.size > 2) await shrinker.drop();
  }
}

class Shrinker {
  #best: Script;
  readonly #attempt: Attempt;
  readonly #tried = new Set<string>();

  constructor(script: Script, attempt: Attempt) {
    this.#best = script;
    this.#attempt = attempt;
  }

  get size(): number {
    return this.#best.acts.length;
  }

  /** Stops at the first that fails. */
  async tryEach(scripts: Script[]): Promise<void> {
    for (const script of scripts) if (await this.#try(script)) return;
  }

  /** Most failures need only the way to their screen, and the last thing done there. */
  async guess(): Promise<void> {
    await this.#try(lastLoadOf(this.#best));
    const { acts, end } = this.#best;
    const keeping = (recent: number, least: number): Script => ({
      acts: acts.filter(
        (act, index) =>
          (act.need ?? 0) >= least || index >= acts.length - recent || isHeld(act, end),
      ),
      end,
    });
    await this.tryEach([
      capped(keeping(1, LIKELY), SHORT_WAIT),
      keeping(4, LIKELY),
      capped(keeping(24, Number.MIN_VALUE), SHORT_WAIT),
      capped(this.#best, SHORT_WAIT),
    ]);
  }

  /** Where earlier screens matter, a dense last bout may still be needed only at its end. */
  async trimEnd(): Promise<void> {
    const { acts, end } = this.#best;
    const loose = acts.filter((act) => !act.trips?.length && (act.need ?? 0) < LIKELY);
    await this.tryEach(
      [2, 8, 32]
        .filter((recent) => recent * 2 < loose.length)
        .map((recent) => new Set(loose.slice(0, -recent).filter((act) => !isHeld(act, end))))
        .map((early) => without(this.#best, (act) => early.has(act))),
    );
  }

  /** Drops round trips, and then those inside the ones that are left. */
  async dropTrips(): Promise<void> {
    for (let depth = 0; this.#best.acts.some(({ trips }) => trips?.[depth] !== undefined); depth++)
      await this.drop(({ trips }) => trips?.[depth]?.toString() ?? KEPT, spliced);
  }

  /** Many presses of a key, as for a walk, may do no more than one long hold. */
  async merge(): Promise<void> {
    for (const kind of new Set(this.#best.acts.filter(({ type }) => type === "key").map(kindOf))) {
      const { acts, end } = this.#best;
      const [first, ...others] = acts.filter((act) => kindOf(act) === kind);
      const last = others.at(-1);
      if (!first || !last) continue;
      const held = { ...first, frames: last.at + last.frames - first.at };
      const kept = acts.filter((act) => !others.includes(act));
      await this.#try({ acts: kept.map((act) => (act === first ? held : act)), end });
    }
  }

  /** Drops single acts, or with `groupOf` whole groups, but for the group `KEPT`. */
  async drop(groupOf?: (act: Act) => string, remove = without): Promise<void> {
    const keyOf = groupOf ?? ((act: Act): string => `${act.at} ${kindOf(act)}`);
    const needs = this.#needs(keyOf);
    if (groupOf && needs.size === this.size) return;
    needs.delete(KEPT);
    for (;;) {
      const present = new Set(this.#best.acts.map(keyOf));
      const { chosen, odds } = mostPromising([...needs].filter(([key]) => present.has(key)));
      if (chosen.size === 0) return;
      if (await this.#try(remove(this.#best, (act) => chosen.has(keyOf(act))))) continue;
      for (const key of chosen)
        needs.set(key, chosen.size === 1 ? 1 : (needs.get(key) as number) / (1 - odds));
    }
  }

  /** Opening and closing a menu, or left and right, can only go together. */
  async dropRuns(): Promise<void> {
    for (let length = 2; length <= 4 && this.size <= FEW; length++) {
      for (let start = 0; start + length < this.size; ) {
        const run = this.#best.acts.slice(start, start + length);
        if (!(await this.#try(spliced(this.#best, (act) => run.includes(act))))) start++;
      }
    }
  }

  /** Shortens the waits and the holds. */
  async hurry(): Promise<void> {
    if (await this.#try(capped(this.#best, 1))) return;
    for (let index = 0; index < gapsOf(this.#best).length - 1; index++) {
      const withGap = (frames: number): Promise<boolean> =>
        this.#try(
          withGaps(
            this.#best,
            gapsOf(this.#best).map((gap, at) => (at === index ? frames : gap)),
          ),
        );
      let [tooShort, enough] = [1, gapsOf(this.#best)[index] as number];
      if (enough <= BRIEF || (await withGap(1))) continue;
      // A gap that cannot be a tenth shorter is usually one that must be exact.
      for (let next = Math.floor(enough * 0.9); enough - tooShort > Math.max(4, enough / 8); ) {
        if (await withGap(next)) enough = next;
        else tooShort = next;
        next = Math.floor((tooShort + enough) / 2);
      }
    }
  }

  #needs(keyOf: (act: Act) => string): Map<string, number> {
    const { acts, end } = this.#best;
    const needs = new Map<string, number>();
    const least = Math.min(0.3, 2 / new Set(acts.map(keyOf)).size);
    for (const [index, act] of acts.entries()) {
      const recent = isHeld(act, end) ? LIKELY : (RECENT_NEEDS[acts.length - 1 - index] ?? 0);
      needs.set(keyOf(act), Math.max(least, recent, act.need ?? 0, needs.get(keyOf(act)) ?? 0));
    }
    return needs;
  }

  async #try(script: Script): Promise<boolean> {
    const key = textOf(script);
    if (key === textOf(this.#best) || this.#tried.has(key)) return false;
    this.#tried.add(key);
    const failed = await this.#attempt(withEncore(script, this.size - 1));
    if (failed) this.#best = failed;
    return failed !== undefined;
  }
}

function textOf({ acts, end }: Script): string {
  return JSON.stringify([end, acts], (name, value) =>
    name === "need" || name === "trips" ? undefined : value,
  );
}

function isHeld({ at, frames }: Act, end: number): boolean {
  return at + frames >= end - 1;
}

/** The set whose size, times the odds that none of it is needed, is greatest. */
function mostPromising(needs: [string, number][]): { chosen: Set<string>; odds: number } {
  const chosen = new Set<string>();
  let odds = 1;
  for (const [key, need] of needs.sort((a, b) => a[1] - b[1])) {
    if ((chosen.size + 1) * odds * (1 - need) <= chosen.size * odds) break;
    chosen.add(key);
    odds *= 1 - need;
  }
  return { chosen, odds };
}
