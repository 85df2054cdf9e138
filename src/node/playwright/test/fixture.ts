import { existsSync } from "node:fs";
import path from "node:path";
import type {
  PlaywrightTestArgs,
  PlaywrightTestOptions,
  PlaywrightWorkerArgs,
  PlaywrightWorkerOptions,
  TestInfo,
  TestType,
} from "@playwright/test";
import { LIMITS } from "../../../protocol/limits.ts";
import { type DateOption, DEFAULT_SEED } from "../../../protocol/options.ts";
import type { ClockName } from "../../../protocol/status.ts";
import { folderName } from "../../recording-file.ts";
import { type AttachOptions, Game, openTransport } from "../attach.ts";
import { ClockNotes } from "./clock-notes.ts";
import { attachEvidence } from "./evidence.ts";
import { GameHealth } from "./game-health.ts";
import { completeAtLaunch, forGames, refuseIgnoredChannel } from "./launch-options.ts";
import { withRunner } from "./runner.ts";
import { TestGame } from "./test-game.ts";
import { TestTransport } from "./test-transport.ts";

/** What `test.use` and a config's `use` can set. */
export interface GameOptions {
  /** Default: `stepped`. */
  clock: ClockName;
  /** Default: 1. */
  seed: number;
  /** Where `Date` starts. Default: 2025-01-01 at 12:00 UTC. */
  date: DateOption | undefined;
  /** Lets a test pass though the game threw, failed to start or lost its context. Default: false. */
  allowGameErrors: boolean;
  /** A folder to serve as the `baseURL`, from the config's own. It replaces `webServer` for plain files. */
  gameFolder: string | undefined;
  /** Any other options of `attach`. */
  attachOptions: Omit<AttachOptions, "clock" | "seed">;
}

export type GameTest = TestType<
  PlaywrightTestArgs & PlaywrightTestOptions & GameOptions & { game: Game },
  PlaywrightWorkerArgs & PlaywrightWorkerOptions
>;

/** Playwright's `test`, with a `game` that is attached to the test's page. */
export const test: GameTest = withRunner((runner) =>
  runner.test.extend<GameOptions & { game: Game }, { _gameLaunch: undefined }>({
    clock: ["stepped", { option: true }],
    seed: [DEFAULT_SEED, { option: true }],
    date: [undefined, { option: true }],
    allowGameErrors: [false, { option: true }],
    attachOptions: [{}, { option: true }],
    gameFolder: [undefined, { option: true }],

    baseURL: async ({ baseURL, gameFolder }, use, { config }) => {
      if (gameFolder === undefined) return use(baseURL);
      const folder = fromConfig(config, gameFolder);
      if (!existsSync(folder))
        throw new Error(`gameFolder is ${folder}, which does not exist. Build the game first.`);
      const site = await (await import("../../open/static-site.ts")).serveFolder(folder);
      await use(site.origin);
      site.close();
    },

    launchOptions: [
      async ({ launchOptions, browserName }, use, { project }) =>
        use(
          browserName === "chromium" ? await forGames(launchOptions, project.use) : launchOptions,
        ),
      { scope: "worker" },
    ],

    _gameLaunch: [
      async ({ playwright, launchOptions, browserName }, use, { project }) => {
        if (browserName === "chromium")
          await completeAtLaunch(playwright.chromium, launchOptions, project.use);
        await use(undefined);
      },
      { scope: "worker", auto: true, box: true },
    ],

    game: [
      async (
        { page, clock, seed, date, allowGameErrors, attachOptions, channel, gameFolder },
        use,
        testInfo,
      ) => {
        refuseIgnoredChannel(channel);
        const options = { captureDir: testInfo.outputDir, date, ...attachOptions, clock, seed };
        const health = new GameHealth(page, options.iframe);
        const notes = ClockNotes.of(testInfo);
        const pageTransport = await openTransport(page, options);
        pageTransport.clockReported.on((report) => notes.add(report));
        const transport = new TestTransport(pageTransport, runner);
        const game = new TestGame(page, transport, testInfo);

        await use(game);

        const inspector = new Game(page, pageTransport);
        const { status, faults, stack } = await health.check(inspector, allowGameErrors);
        notes.add(status ?? {});
        annotate(testInfo, notes, transport.warnings);
        faults.push(...(await game.end(inspector, status, testInfo.status === "timedOut")));

        const outcome = faults.length > 0 ? "failed" : testInfo.status;
        if (testInfo.status === "timedOut" || outcome !== testInfo.expectedStatus) {
          const folder = gameFolder && folderName(fromConfig(testInfo.config, gameFolder));
          const failed = { game: inspector, status, options, steps: transport.steps, folder };
          if (page.url() !== "about:blank")
            await attachEvidence({ ...failed, countsErrors: !allowGameErrors }, testInfo);
          // Terminal reporters show no annotations, so a failure repeats what may explain it.
          const said = testInfo.errors.map(({ message }) => message).join("\n");
          for (const sentence of notes.sentences)
            if (!said.includes(sentence)) faults.push(`Also note: ${sentence}`);
        }
        if (faults.length === 0) return;
        const error = new Error(faults.join("\n\n"));
        // The report shows the stack, and the game's says more than this file's.
        error.stack = [`${error}`, ...stack].join("\n");
        throw error;
      },
      // A time of its own, so that a short test timeout does not cut off a failure's evidence.
      { timeout: 3 * LIMITS.failureReplayMs },
    ],
  }),
);

function annotate({ annotations }: TestInfo, notes: ClockNotes, ofCommands: Set<string>): void {
  const { uncontrolled } = notes;
  if (uncontrolled) annotations.push({ type: "uncontrolled", description: uncontrolled });
  const warnings = [...new Set([...notes.warnings, ...ofCommands])];
  for (const description of warnings.slice(0, LIMITS.reportedWarnings))
    annotations.push({ type: "warning", description });
}

function fromConfig({ configFile = "." }: { configFile?: string }, folder: string): string {
  return path.resolve(path.dirname(configFile), folder);
}
