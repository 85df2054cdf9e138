import { parseArgs } from "node:util";
import { launchBrowser } from "sameframe/playwright";
import { soak } from "./soak.ts";

const COMMANDS_PER_ROUND = 20_000;

const { values } = parseArgs({
  options: {
    seed: { type: "string", default: "1" },
    commands: { type: "string", default: "100000" },
  },
});
const [seed, commands] = [Number(values.seed), Number(values.commands)];
if (!Number.isSafeInteger(seed) || !Number.isSafeInteger(commands) || commands < 1) {
  console.error("Give whole numbers, as in: npm run soak -- --seed 2 --commands 20000");
  process.exit(2);
}

const browser = await launchBrowser();
const startedAt = performance.now();
const rounds = Math.ceil(commands / COMMANDS_PER_ROUND);
const { sent, counts, memory, problems } = await soak(browser, { seed, commands, rounds });
const seconds = Math.round((performance.now() - startedAt) / 1000);
await browser.close();

const listed = (group: Record<string, number>) =>
  Object.entries(group)
    .sort(([, a], [, b]) => b - a)
    .map(([name, count]) => `${name} ${count}`)
    .join(", ");
const mebibytes = (place: string) =>
  memory.map((sample) => (sample[place] / 2 ** 20).toFixed(2)).join(" → ");
const rows = [
  ["commands", `${sent} in ${seconds} s, seed ${seed}`],
  ...Object.entries(counts).map(([name, group]) => [name, listed(group)]),
  ...["page", "worker", "node"].map((place) => [`${place} MiB`, mebibytes(place)]),
  ["GPU buffers", memory.map(({ buffers }) => buffers).join(" → ")],
  ["problems", problems.length],
];
console.log("| What | Seen |\n| --- | --- |");
for (const row of rows) console.log(`| ${row.join(" | ")} |`);
for (const problem of problems) console.error(`\n${problem}`);
process.exitCode = problems.length > 0 ? 1 : 0;
