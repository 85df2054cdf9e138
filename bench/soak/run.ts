import { parseArgs } from "node:util";
import { launchBrowser } from "sameframe/playwright";
import { CLOCKS } from "./game.ts";
import { soak } from "./soak.ts";

const COMMANDS_PER_ROUND = 25_000;

const { values } = parseArgs({
  options: {
    seed: { type: "string", default: "1" },
    clock: { type: "string" },
    commands: { type: "string", default: "100000" },
  },
});
const [seed, commands] = [Number(values.seed), Number(values.commands)];
const clocks = CLOCKS.filter((clock) => clock === (values.clock ?? clock));
if (
  clocks.length === 0 ||
  !Number.isSafeInteger(seed) ||
  !Number.isSafeInteger(commands) ||
  commands < 1
) {
  console.error(
    "Give whole numbers and a clock's name, as in: npm run soak -- --seed 2 --commands 20000 --clock stepped",
  );
  process.exit(2);
}

const listed = (group: Record<string, number>) =>
  Object.entries(group)
    .sort(([, a], [, b]) => b - a)
    .map(([name, count]) => `${name} ${count}`)
    .join(", ");

const browser = await launchBrowser();
const share = Math.ceil(commands / clocks.length);
console.log("| Clock | What | Seen |\n| --- | --- | --- |");
for (const clock of clocks) {
  const startedAt = performance.now();
  const options = { seed, clock, commands: share, rounds: Math.ceil(share / COMMANDS_PER_ROUND) };
  const { sent, counts, memory, problems } = await soak(browser, options);
  const seconds = Math.round((performance.now() - startedAt) / 1000);
  const mebibytes = (place: string) =>
    memory.map((sample) => (sample[place] / 2 ** 20).toFixed(2)).join(" → ");
  const rows = [
    ["commands", `${sent} in ${seconds} s, seed ${seed}`],
    ...Object.entries(counts).map(([name, group]) => [name, listed(group)]),
    ...["page", "worker", "node"].map((place) => [`${place} MiB`, mebibytes(place)]),
    ["GPU buffers", memory.map(({ buffers }) => buffers).join(" → ")],
    ["problems", problems.length],
  ];
  for (const row of rows) console.log(`| ${[clock, ...row].join(" | ")} |`);
  for (const problem of problems) console.error(`\n${problem}`);
  if (problems.length > 0) process.exitCode = 1;
}
await browser.close();
