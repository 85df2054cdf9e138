/**
 * Who finds the bugs planted in `planted/games`, and how soon. The environment chooses the work:
 *
 *   CONTENDERS  of explore, gremlins and random. Default: all.
 *   BUGS        names of bugs or games, and `clean` and `demo`. Default: all.
 *   LIMIT_S     real seconds for each search. Default: 60.
 *   CLEAN_S     the same for a clean game, and for the demo. Default: LIMIT_S.
 *   SEED        Default: 1.
 *   VERIFY=1    In place of all that, checks each bug's shortest reproduction.
 */
import assert from "node:assert";
import type { Page } from "playwright-core";
import { attach } from "sameframe/playwright";
import { serveGame } from "../e2e/support/games.ts";
import type { Lab } from "./lab.ts";
import type { Row } from "./measure.ts";
import { BUGS, type Bug, type GameName, NEVER, pressesOf } from "./planted/bugs.ts";
import { CONTENDERS, type Found } from "./planted/contenders.ts";
import { servePlanted } from "./planted/serve.ts";
import { reproduce } from "./planted/verify.ts";

const GAMES = Object.keys(NEVER) as GameName[];

function chosen(variable: string, all: string[]): string[] {
  const names = process.env[variable]?.split(/[\s,]+/).filter(Boolean) ?? all;
  const unknown = names.find((name) => !all.includes(name));
  if (unknown) throw new Error(`${variable} has no "${unknown}". Choose of: ${all.join(", ")}.`);
  return names;
}

const contenders = chosen("CONTENDERS", Object.keys(CONTENDERS));
const wanted = chosen("BUGS", [...BUGS.map(({ name }) => name), ...GAMES, "clean", "demo"]);
const bugs = BUGS.filter(({ name, game }) => wanted.includes(name) || wanted.includes(game));
const limit = Number(process.env.LIMIT_S ?? 60);
const cleanLimit = Number(process.env.CLEAN_S ?? limit);
const seed = Number(process.env.SEED ?? 1);

type Urls = Record<GameName, string>;
const line = (...cells: unknown[]) => `| ${cells.join(" | ")} |`;
const head = (...cells: string[]) => `${line(...cells)}\n${line(...cells.map(() => "---"))}`;

async function inNewPage<Result>(lab: Lab, work: (page: Page) => Promise<Result>) {
  const page = await lab.browser.newPage({ viewport: { width: 640, height: 480 } });
  return work(page).finally(() => lab.clear());
}

/** The steps show the bug, the clean game takes them well, and none can be left out. */
async function verify(lab: Lab, url: string, bug: Bug) {
  const { name, shortest, kind } = bug;
  const play = (query: string, steps = shortest) =>
    inNewPage(lab, (page) => reproduce(page, url + query, bug, steps));
  assert.equal(await play(`?bug=${name}`), kind, name);
  assert.equal(await play(""), undefined, `${name}, turned off`);
  for (const index of shortest.keys()) {
    const fewer = shortest.toSpliced(index, 1);
    assert.equal(await play(`?bug=${name}`, fewer), undefined, `${name} without step ${index}`);
  }
  return `${name}: ${kind} after ${pressesOf(shortest)} presses, all of them needed`;
}

function failed(error: Error) {
  process.exitCode = 1;
  return `FAILED ${error.message}`;
}

function cell(found: Found | undefined) {
  if (!found) return "missed";
  const inputs = found.inputs === undefined ? "" : `, ${found.inputs} presses`;
  return `${found.seconds.toFixed(1)} s (${found.kind}${inputs})`;
}

async function* searches(lab: Lab, urls: Urls): AsyncIterable<string> {
  const counts = contenders.map(() => 0);
  let short = 0;
  yield head("Bug", "Kind", "Needs", "Shortest", ...contenders);
  for (const { game, name, kind, where, shortest } of bugs) {
    const search = { game, url: `${urls[game]}?bug=${name}`, seconds: limit, seed };
    const cells = [];
    for (const [index, contender] of contenders.entries()) {
      const found = await inNewPage(lab, (page) => CONTENDERS[contender]({ ...search, page }));
      if (found) counts[index]++;
      if (found?.inputs <= pressesOf(shortest) + 2) short++;
      cells.push(cell(found));
    }
    yield line(`${game}: ${name}`, kind, where, pressesOf(shortest), ...cells);
  }
  const totals = counts.map((count) => `${count} of ${bugs.length}`);
  yield line(`Found, with ${limit} s to search`, "", "", "", ...totals);
  if (contenders.includes("explore")) yield `\nWithin two presses of the shortest: ${short}.\n`;
}

async function* cleanGames(lab: Lab, urls: Urls): AsyncIterable<string> {
  for (const game of GAMES) {
    // The others are asked too, since a finding of theirs would be a bug that nobody planted.
    for (const contender of contenders) {
      const search = { game, url: urls[game], seconds: cleanLimit, seed };
      const found = await inNewPage(lab, (page) => CONTENDERS[contender]({ ...search, page }));
      const outcome = found ? `FOUND ${found.kind} ${found.message ?? ""}` : "nothing";
      yield `Clean ${game}, ${contender}, ${cleanLimit} s: ${outcome}`;
    }
  }
}

async function speedOnDemo(lab: Lab): Promise<Row> {
  const url = await serveGame(lab.site, "demo");
  const game = await attach(await lab.browser.newPage(), { clock: "stepped", seed });
  await game.goto(url);
  const start = performance.now();
  const { frames } = (await game.explore({ seconds: cleanLimit, seed })).totals;
  const baseline = (performance.now() - start) / 1000;
  const what = "Play while exploring the demo";
  return {
    what,
    ours: frames / 60,
    baseline,
    against: "real time",
    unit: "s",
    target: { atLeast: 50 },
  };
}

export default async function* (lab: Lab): AsyncIterable<Row | string> {
  const urls = {} as Urls;
  for (const game of GAMES) urls[game] = await servePlanted(lab.site, game);
  if (process.env.VERIFY) {
    for (const bug of bugs) yield await verify(lab, urls[bug.game], bug).catch(failed);
    return;
  }
  if (bugs.length > 0) yield* searches(lab, urls);
  if (wanted.includes("clean")) yield* cleanGames(lab, urls);
  if (wanted.includes("demo") && contenders.includes("explore")) yield await speedOnDemo(lab);
}
