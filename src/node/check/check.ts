import { CommandError } from "../../protocol/command-error.ts";
import type { PerformanceStats } from "../../protocol/commands/observe.ts";
import type { GameError } from "../../protocol/game-error.ts";
import type { Point } from "../../protocol/input/actions.ts";
import type { TimelineEvent } from "../../protocol/input/timeline.ts";
import type { Uncontrolled } from "../../protocol/status.ts";
import type { GameBrowser, OpenOptions } from "../open/open-game.ts";
import {
  type Difference,
  differ,
  firstDifference,
  framesFrom,
  type ImagePair,
  saveDifference,
} from "./difference.ts";
import { commonInput, type Image, Run } from "./run.ts";

/** Runs are compared on this many frames after the ready one. A capture is far dearer than a step. */
const SAMPLES = 10;

export interface CheckOptions {
  page: OpenOptions;
  frames: number;
  runs: number;
  input: boolean;
  /** Where the images of a difference go. */
  folder: string;
  progress(text: string): void;
}

/** What the timed run tells. */
interface Measurements {
  engine: string | null;
  framesPerSecond: number;
  forcedDraws: PerformanceStats["forcedDraws"];
  uncontrolled: Uncontrolled[];
  gameErrors: GameError[];
}

export interface Report extends Measurements {
  /** The runs agree, and fast-forward changes no pixel. */
  ready: boolean;
  url: string;
  frames: number;
  runs: number;
  /** False if every frame that was compared shows the same picture, which proves little. */
  pictureChanges: boolean;
  runsAgree: boolean;
  /** Null if the runs differ anyway. */
  fastForwardAgrees: boolean | null;
  difference?: Difference;
}

/** Plays a game several times with the same seed and input, and tells whether it repeats. */
export async function checkGame(browser: GameBrowser, options: CheckOptions): Promise<Report> {
  const { frames, runs, progress } = options;
  let input: TimelineEvent[] = [];
  async function play<Result>(
    use: (run: Run) => Promise<Result>,
    fastForward = true,
  ): Promise<Result> {
    const tab = await browser.newTab({ ...options.page, clock: "stepped", fastForward });
    try {
      const warning = await tab.load();
      if (warning) throw new CommandError("start_failed", warning);
      return await use(new Run(tab.game, (await tab.game.status()).frame ?? 0, input));
    } finally {
      await tab.game.page.close();
    }
  }
  const sample = (run: Run): Promise<Image[]> => sampleImages(run, frames);

  progress("Timing a run");
  if (options.input) input = commonInput(frames, await play(centreOf));
  const { last, ...measurements } = await play((run) => measure(run, frames));

  progress(`Comparing ${runs} runs`);
  const first = await play(sample);
  const compare = async (fastForward: boolean): Promise<ImagePair | undefined> =>
    unequalPair(first, await play(sample, fastForward));
  let pair: ImagePair | undefined;
  for (let count = 1; count < runs && !pair; count++) pair = await compare(true);
  const runsAgree = !pair;

  let exact: ImagePair | undefined;
  if (runsAgree) {
    progress("Comparing a run that draws every frame");
    // Captures make draws, so the timed run, which had only one, has skipped the most.
    pair = (await compare(false)) ?? unequalPair(first.slice(-1), [last]);
  } else {
    progress("Looking for the first frame that differs");
    exact = await play((one) =>
      play((other) => firstDifference(one, other, framesFrom(0, frames))),
    );
  }
  const shown = exact ?? pair;
  return {
    ready: !pair,
    url: browser.url,
    frames,
    runs,
    pictureChanges: first.some(({ base64 }) => base64 !== first[0]?.base64),
    runsAgree,
    fastForwardAgrees: runsAgree ? !pair : null,
    ...(shown && { difference: await saveDifference(shown, shown === exact, options.folder) }),
    ...measurements,
  };
}

/** A click there starts many games. In a game of DOM elements it could follow a link. */
async function centreOf({ game }: Run): Promise<Point | undefined> {
  const { source, width, height, scale, scaleY = scale } = await game.call("capture_game_view");
  return source === "camera" ? { x: width / scale / 2, y: height / scaleY / 2 } : undefined;
}

async function measure(run: Run, frames: number): Promise<Measurements & { last: Image }> {
  const startedAt = performance.now();
  const last = await run.imageAfter(frames);
  const framesPerSecond = Math.round((frames * 1000) / (performance.now() - startedAt));
  const { forcedDraws } = await run.game.call("get_performance_stats");
  const { renderer: engine = null, uncontrolled = [] } = await run.game.status();
  return { last, engine, framesPerSecond, forcedDraws, uncontrolled, gameErrors: run.errors };
}

async function sampleImages(run: Run, frames: number): Promise<Image[]> {
  const images: Image[] = [];
  for (let index = 0; index <= SAMPLES; index++) {
    images.push(await run.imageAfter(Math.round((frames * index) / SAMPLES)));
  }
  return images;
}

function unequalPair(some: Image[], others: Image[]): ImagePair | undefined {
  return some.map((image, index): ImagePair => [image, others[index] as Image]).find(differ);
}
