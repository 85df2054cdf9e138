import { performance } from "node:perf_hooks";

/** One figure beside its baseline, both from the same run. */
export interface Row {
  what: string;
  ours: number;
  baseline: number;
  /** What the baseline is. */
  against: string;
  unit: string;
  /** The bound on ours divided by the baseline. Without one the row only informs. */
  target?: { atMost: number } | { atLeast: number };
}

export function median(samples: number[]): number {
  return samples.toSorted((a, b) => a - b)[samples.length >> 1];
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The median of each sampler. They take turns, so a change in the machine's load hits them all. */
export async function sideBySide(
  rounds: number,
  ...samplers: (() => Promise<number>)[]
): Promise<number[]> {
  const samples = samplers.map((): number[] => []);
  const warmUps = Math.ceil(rounds / 10);
  for (let round = -warmUps; round < rounds; round++) {
    for (const [index, sample] of samplers.entries()) {
      const value = await sample();
      if (round >= 0) samples[index].push(value);
    }
  }
  return samples.map(median);
}
