import { readdirSync } from "node:fs";
import os from "node:os";
import { launchBrowser } from "sameframe/playwright";
import { startSite } from "../e2e/support/site.ts";
import { Lab } from "./lab.ts";
import type { Row } from "./measure.ts";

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

const lab = new Lab(await launchBrowser(), await startSite());
const cpus = os.cpus();
console.log(
  `${cpus.length} x ${cpus[0].model}, Chromium ${lab.browser.version()}, Node ${process.version}\n`,
);
console.log("| What | sameframe | Baseline | Ratio | Target |\n| --- | --- | --- | --- | --- |");
const ownTables: string[] = [];
for (const name of chosen) {
  const suite: { default(lab: Lab): AsyncIterable<Row | string> } = await import(
    `./${name}${SUFFIX}`
  );
  for await (const row of suite.default(lab)) {
    if (typeof row === "string") ownTables.push(row);
    else console.log(format(row));
  }
  await lab.clear();
}
for (const table of ownTables) console.log(`\n${table}`);
await lab.browser.close();
lab.site.close();
