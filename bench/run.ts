import { readdirSync } from "node:fs";
import os from "node:os";
import { launchBrowser } from "sameframe/playwright";
import { startSite } from "../e2e/support/site.ts";
import { Lab } from "./lab.ts";
import { type Row, timed } from "./measure.ts";

const SUFFIX = ".bench.ts";
const all = readdirSync(import.meta.dirname)
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length));
const chosen = process.argv.length > 2 ? process.argv.slice(2) : all;
const unknown = chosen.find((name) => !all.includes(name));
if (unknown) throw new Error(`There is no suite "${unknown}". Suites: ${all.join(", ")}.`);

const figure = (value: number) =>
  Number(value.toPrecision(3)).toLocaleString("en", { maximumFractionDigits: 4 });

function format({ what, ours, baseline, against, unit, target }: Row) {
  const ratio = ours / baseline;
  const [bound, met] =
    target && "atMost" in target
      ? [`≤ ${target.atMost}`, ratio <= target.atMost]
      : [`≥ ${target?.atLeast}`, ratio >= Number(target?.atLeast)];
  const verdict = target ? `${bound} ${met ? "met" : "MISSED"}` : "";
  return `| ${what} | ${figure(ours)} ${unit} | ${against}: ${figure(baseline)} ${unit} | ${baseline === 0 ? "" : figure(ratio)} | ${verdict} |`;
}

const HEAD = "| What | sameframe | Baseline | Ratio | Target |\n| --- | --- | --- | --- | --- |";

/** A suite yields rows, or a table of its own. */
async function print(name: string, lab: Lab) {
  const suite: { default(lab: Lab): AsyncIterable<Row | string> } = await import(
    `./${name}${SUFFIX}`
  );
  let rows = 0;
  for await (const row of suite.default(lab)) {
    if (typeof row === "string") console.log(row);
    else console.log(rows++ === 0 ? `${HEAD}\n${format(row)}` : format(row));
  }
}

const site = await startSite();
const cpus = os.cpus();
for (const [index, name] of chosen.entries()) {
  // A browser each, so that no suite inherits another's pages or heap.
  const browser = await launchBrowser();
  if (index === 0) {
    const software = `Chromium ${browser.version()}, Node ${process.version}`;
    console.log(`${cpus.length} x ${cpus[0].model}, ${software}`);
  }
  console.log(`\n## ${name}\n`);
  try {
    const took = await timed(() => print(name, new Lab(browser, site)));
    console.log(`\nTook ${Math.round(took / 1000)} s.`);
  } catch (error) {
    console.error(error);
    process.exitCode = 1;
  }
  await browser.close();
}
site.close();
