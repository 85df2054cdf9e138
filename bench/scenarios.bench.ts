import { readFileSync } from "node:fs";
import { serveGame } from "../e2e/support/games.ts";
import type { Lab } from "./lab.ts";
import { median, type Row, timed } from "./measure.ts";
import * as plain from "./scenarios/plain.ts";
import * as sameframe from "./scenarios/sameframe.ts";

const RUNS = Number(process.env.RUNS ?? 20);

function linesOf(file: string) {
  const source = readFileSync(new URL(`scenarios/${file}.ts`, import.meta.url), "utf8");
  return source.split("\n").filter((line) => !/^\s*(\/\/|import |$)/.test(line)).length;
}

/** A run fails if its image is not the first run's, as it would against a baseline. */
export default async function* (lab: Lab): AsyncIterable<Row> {
  const url = await serveGame(lab.site, "demo");
  const sides = [sameframe, plain].map((scenarios) => ({
    scenarios,
    times: [],
    baselines: {},
    failures: 0,
  }));
  for (let run = 0; run < RUNS; run++) {
    for (const side of sides) {
      const play = async () => {
        for (const [name, scenario] of Object.entries(side.scenarios)) {
          const image = await scenario(
            await lab.browser.newPage({ viewport: { width: 960, height: 540 } }),
            url,
          );
          side.baselines[name] ??= image;
          if (!image.equals(side.baselines[name])) side.failures++;
          await lab.clear();
        }
      };
      side.times.push((await timed(play)) / 1000);
    }
  }
  const [ours, theirs] = sides;
  const against = "plain Playwright on `page.clock`";
  yield {
    what: "Three visual tests of the demo",
    ours: median(ours.times),
    baseline: median(theirs.times),
    against,
    unit: "s",
    target: { atMost: 0.1 },
  };
  yield {
    what: "Their code",
    ours: linesOf("sameframe"),
    baseline: linesOf("plain"),
    against,
    unit: "lines",
  };
  yield {
    what: `Their failures in ${RUNS} runs of each`,
    ours: ours.failures,
    baseline: theirs.failures,
    against,
    unit: "",
  };
}
