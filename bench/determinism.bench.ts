import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { replay, SESSIONS } from "../e2e/support/replay.ts";
import type { Lab } from "./lab.ts";
import type { Row } from "./measure.ts";

const RUNS = 20;

export default async function* ({ browser, site }: Lab): AsyncIterable<Row> {
  const hogs = Array.from(
    { length: Math.ceil(availableParallelism() / 2) },
    () => new Worker("for (;;);", { eval: true }),
  );
  try {
    for (const name of Object.keys(SESSIONS)) {
      const run = async (options) =>
        (await replay(browser, site, name, { seed: 7, mostDelayMs: 200, ...options })).outcome;
      const outcomes = [];
      while (outcomes.length < RUNS) outcomes.push(await run({}));
      const isSame = (outcome) => JSON.stringify(outcome) === JSON.stringify(outcomes[0]);
      const row = (what: string, ours: number, baseline = 1): Row => ({
        what: `${name}: ${what}`,
        ours,
        baseline,
        against: "out of",
        unit: "runs",
        target: { atLeast: 1 },
      });
      yield row("the same image and state, on a busy CPU", outcomes.filter(isSame).length, RUNS);
      yield row("the same with every frame drawn", +isSame(await run({ fastForward: false })));
      const other = await run({ seed: 8 });
      yield row("another image with another seed", +(other.image !== outcomes[0].image));
    }
  } finally {
    await Promise.all(hogs.map((hog) => hog.terminate()));
  }
}
