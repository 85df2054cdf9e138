/**
 * Tells growth that goes on from a pool that fills, and from numbers that only wander.
 *
 * It measures before and after the last third of the rounds. If anything grew, it plays as many rounds
 * again, up to four times. Only what grows every time is a leak.
 */

export interface Reading {
  value: number;
  /** The least growth in a round that counts. Default: any. */
  least?: number;
  /** The way to one of them. */
  path?: string;
  onHeap?: boolean;
}

/** By what is measured. What is missing is 0. */
export type Sample = Map<string, Reading>;

export interface Leak extends Reading {
  what: string;
  /** After each of the `measuredRounds`. */
  values: number[];
}

export interface Growth {
  leaks: Leak[];
  measuredRounds: number[];
}

const FURTHER_STRETCHES = 4;

export async function findGrowth(
  rounds: number,
  play: (index: number) => unknown,
  measure: () => Promise<Sample>,
): Promise<Growth> {
  const stretch = Math.max(1, Math.floor(rounds / 3));
  const measuredRounds: number[] = [];
  const samples: Sample[] = [];
  let played = 0;
  async function measureAfter(round: number): Promise<Sample> {
    while (played < round) await play(played++);
    measuredRounds.push(round);
    samples.push(await measure());
    return samples.at(-1) as Sample;
  }

  let before = await measureAfter(rounds - stretch);
  let suspects: [string, Reading][] | undefined;
  for (let further = 0; further <= FURTHER_STRETCHES && suspects?.length !== 0; further++) {
    const after = await measureAfter(played + stretch);
    suspects = (suspects ?? [...after]).filter(([what, { least = 0 }]) => {
      const growth = valueIn(after, what) - valueIn(before, what);
      return growth > 0 && growth >= least * stretch;
    });
    before = after;
  }
  const leaks = (suspects ?? []).map(([what, reading]) => ({
    ...reading,
    what,
    values: samples.map((sample) => valueIn(sample, what)),
  }));
  return { leaks, measuredRounds };
}

function valueIn(sample: Sample, what: string): number {
  return sample.get(what)?.value ?? 0;
}
