import type {
  PlaywrightTestArgs,
  PlaywrightTestOptions,
  PlaywrightWorkerArgs,
  PlaywrightWorkerOptions,
  TestType,
} from "@playwright/test";
import { DEFAULT_SEED } from "../../../protocol/options.ts";
import type { ClockName } from "../../../protocol/status.ts";
import { type AttachOptions, Game, openTransport } from "../attach.ts";
import { attachEvidence } from "./evidence.ts";
import { forGames, refuseLostChannel } from "./launch-options.ts";
import { withRunner } from "./runner.ts";
import { inSteps } from "./steps.ts";

/** What `test.use` and a config's `use` can set. */
export interface GameOptions {
  /** Default: `stepped`. */
  clock: ClockName;
  /** Default: 1. */
  seed: number;
  /** Lets a test pass though the game has an uncaught error. Default: false. */
  allowGameErrors: boolean;
  /** Any other options of `attach`. */
  attachOptions: Omit<AttachOptions, "clock" | "seed">;
}

export type GameTest = TestType<
  PlaywrightTestArgs & PlaywrightTestOptions & GameOptions & { game: Game },
  PlaywrightWorkerArgs & PlaywrightWorkerOptions
>;

/** Playwright's `test`, with a `game` that is attached to the test's page. */
export const test: GameTest = withRunner((runner) =>
  runner.test.extend<GameOptions & { game: Game }>({
    clock: ["stepped", { option: true }],
    seed: [DEFAULT_SEED, { option: true }],
    allowGameErrors: [false, { option: true }],
    attachOptions: [{}, { option: true }],

    launchOptions: [
      async ({ launchOptions, browserName }, use, { project }) =>
        use(
          browserName === "chromium" ? await forGames(launchOptions, project.use) : launchOptions,
        ),
      { scope: "worker" },
    ],

    game: async ({ page, clock, seed, allowGameErrors, attachOptions, channel }, use, testInfo) => {
      refuseLostChannel(channel);
      const errors: Error[] = [];
      page.on("pageerror", (error) => errors.push(error));
      const options = { captureDir: testInfo.outputDir, ...attachOptions, clock, seed };
      const transport = await openTransport(page, options);
      const ended = new AbortController();
      const game = new Game(page, inSteps(transport, runner, ended.signal));

      await use(game);

      // A test that timed out may have left a command holding the queue.
      ended.abort();
      if (page.url() === "about:blank") return;
      // Errors come by another channel than replies, so the last may still be on its way.
      if ((await game.status()).status === "ready") await caughtUp(game);
      const gameError = allowGameErrors ? undefined : uncaught(errors);
      if (gameError || testInfo.status !== testInfo.expectedStatus)
        await attachEvidence(game, testInfo);
      if (gameError) throw gameError;
    },
  }),
);

const CATCH_UP_MS = 2000;

function caughtUp({ page }: Game): Promise<unknown> {
  const late = new Promise((resolve) => setTimeout(resolve, CATCH_UP_MS).unref());
  return Promise.race([page.evaluate("0").catch(() => {}), late]);
}

function uncaught([first, ...others]: Error[]): Error | undefined {
  if (!first) return undefined;
  const more = others.length > 0 ? ` (and ${others.length} more)` : "";
  const advice = "If that is expected, use test.use({ allowGameErrors: true }).";
  const error = new Error(`The game had an uncaught error${more}: ${first}\n${advice}`);
  // The report shows the stack, and the game's says more than this file's.
  error.stack = [`${error}`, ...(first.stack?.match(/^ +at .*/gm) ?? [])].join("\n");
  return error;
}
