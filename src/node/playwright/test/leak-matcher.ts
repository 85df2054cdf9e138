import type { ExpectMatcherState, MatcherReturnType, TestInfo } from "@playwright/test";
import { z } from "zod";
import { parseParameters } from "../../../common/parameters.ts";
import { CommandError } from "../../../protocol/command-error.ts";
import { LIMITS } from "../../../protocol/limits.ts";
import { findGrowth, type Growth, type Sample } from "../../leaks/growth.ts";
import { gameContext, gameWorkers, openSession } from "../../leaks/inspector.ts";
import { type IsIgnored, Realm } from "../../leaks/measure.ts";
import { Game } from "../attach.ts";
import { gameFrame } from "../game-frame.ts";
import { unreported } from "../unreported.ts";
import type { Runner } from "./runner.ts";

const { rounds: ROUNDS, listed: LISTED } = LIMITS.leaks;
const MEASURE_MS = 60_000;
const WORKERS = "running workers";
const WASM = "WebAssembly memory";

const leakOptions = z.strictObject({
  /** How often the round is played. More follow while something still grows. Default: 9. */
  rounds: z.int().min(ROUNDS.min).max(ROUNDS.max).default(ROUNDS.default),
  /** Growth that is meant: a part of its line in the message, or a pattern. */
  ignore: z.array(z.union([z.string().min(1), z.instanceof(RegExp)])).default([]),
});

export type LeakOptions = z.input<typeof leakOptions>;

export interface LeakMatchers {
  /** Repeats a round that ends where it began, and names what grows with each. Use it with `.not`. */
  toLeak(
    this: ExpectMatcherState,
    game: Game,
    round: (index: number) => unknown,
    options?: LeakOptions,
  ): Promise<MatcherReturnType>;
}

export const leakMatchers = ({ test }: Runner): LeakMatchers => ({
  async toLeak(game, round, options = {}) {
    if (!(game instanceof Game) || typeof round !== "function")
      throw new Error(
        "toLeak takes the game and a function: expect(game).not.toLeak(async () => { … }).",
      );
    const { rounds, ignore } = parseParameters("toLeak", leakOptions, options);
    const isIgnored: IsIgnored = (what, reading) => {
      const line = lineOf(what, reading?.path);
      return ignore.some((part) =>
        typeof part === "string" ? line.includes(part) : line.search(part) >= 0,
      );
    };
    const { growth, hasWebAssembly } = await watchRounds(
      game,
      test.info(),
      rounds,
      round,
      isIgnored,
    );
    const pass = growth.leaks.length > 0;
    if (!pass && hasWebAssembly && !isIgnored(WASM)) {
      throw new CommandError(
        "unsupported",
        `Nothing else kept growing, but a leak inside the game's ${WASM} cannot be seen. To accept that, pass { ignore: ["${WASM}"] }.`,
      );
    }
    const hint = this.utils.matcherHint("toLeak", "game", "round", { isNot: this.isNot });
    return { name: "toLeak", pass, message: () => `${hint} failed\n\n${describe(growth)}` };
  },
});

/** Heap snapshots are slow, and their time is ours, so it is added to the test's timeout. */
async function offTheClock(testInfo: TestInfo, measure: () => Promise<Sample>): Promise<Sample> {
  const [{ timeout }, since] = [testInfo, performance.now()];
  if (timeout === 0) return measure();
  testInfo.setTimeout(timeout + MEASURE_MS);
  return measure().finally(() =>
    testInfo.setTimeout(timeout + Math.ceil(performance.now() - since)),
  );
}

async function watchRounds(
  game: Game,
  testInfo: TestInfo,
  rounds: number,
  round: (index: number) => unknown,
  isIgnored: IsIgnored,
): Promise<{ growth: Growth; hasWebAssembly: boolean }> {
  const { page } = game;
  const { pageId } = await game.ready();
  // Any `iframe` makes it look through all frames.
  const frame = await unreported(page, () => gameFrame(page, ""));
  const session = await unreported(page, () => openSession(frame ?? page.mainFrame()));
  let hasWebAssembly = false;
  try {
    const contextId = await unreported(page, () => gameContext(session));
    if (contextId === undefined)
      throw new CommandError("unsupported", "The game's frame was not found.");
    const workers = await unreported(page, () => gameWorkers(session));

    const play = async (index: number): Promise<void> => {
      await round(index);
      if ((await game.ready()).pageId === pageId) return;
      throw new CommandError(
        "page_reloaded",
        "The round reloaded or left the page, which frees all that may have leaked. Restart inside the game.",
      );
    };
    const measure = async (): Promise<Sample> => {
      const sample: Sample = new Map();
      if (!isIgnored(WORKERS)) sample.set(WORKERS, { value: workers.size });
      hasWebAssembly = (await new Realm(session, isIgnored, contextId).measurePage(sample))
        .hasWebAssembly;
      for (const [id, worker] of workers) {
        await new Realm(worker, isIgnored).measureWorker(sample).catch((thrown: unknown) => {
          if (workers.has(id)) throw thrown;
        });
      }
      return sample;
    };
    return {
      growth: await findGrowth(rounds, play, () =>
        offTheClock(testInfo, () => unreported(page, measure)),
      ),
      hasWebAssembly,
    };
  } finally {
    await unreported(page, () => session.detach()).catch(() => {});
  }
}

function lineOf(what: string, path?: string): string {
  return path ? `${what} (as at ${path})` : what;
}

function describe({ leaks, measuredRounds }: Growth): string {
  const [first = 0, last = 0] = [measuredRounds[0], measuredRounds.at(-1)];
  if (leaks.length === 0) return `Nothing kept growing in ${last} rounds.`;
  const rated = leaks.map((leak) => ({
    ...leak,
    rate: (Number(leak.values.at(-1)) - Number(leak.values[0])) / (last - first),
  }));
  // One forgotten listener can hold thousands of objects, so the likely causes come first.
  rated.sort((a, b) => Number(a.onHeap ?? 0) - Number(b.onHeap ?? 0) || b.rate - a.rate);
  const lines = rated.map(
    ({ rate, what, path, values }) =>
      `  +${Number(rate.toFixed(1))} ${lineOf(what, path)}: ${values.join(", ")}`,
  );
  return [
    `These grew in each round. The counts are those after rounds ${measuredRounds.join(", ")}.`,
    ...lines.slice(0, LISTED),
    ...(lines.length > LISTED ? [`  and ${lines.length - LISTED} more`] : []),
    "If one is a pool that takes longer to fill, give more `rounds`. If it is meant to grow, name it in `ignore`.",
  ].join("\n");
}
