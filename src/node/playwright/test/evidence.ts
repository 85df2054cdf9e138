import { writeFile } from "node:fs/promises";
import type { TestInfo } from "@playwright/test";
import { CommandError, messageOf } from "../../../protocol/command-error.ts";
import type { Capture } from "../../../protocol/commands/capture.ts";
import { LIMITS } from "../../../protocol/limits.ts";
import {
  comparePositions,
  endOf,
  type Position,
  recordingText,
} from "../../../protocol/recording.ts";
import type { Status } from "../../../protocol/status.ts";
import type { AttachOptions, Game } from "../attach.ts";
import { imageOf } from "../saved-images.ts";
import { unreported } from "../unreported.ts";
import { type FailedRun, failurePictures } from "./failure-pictures.ts";
import type { TracedStep } from "./test-transport.ts";
import { showInTrace } from "./trace-panes.ts";

interface FailedTest {
  game: Game;
  /** None if the page holds no game any more. */
  status: Status | undefined;
  options: AttachOptions;
  steps: TracedStep[];
  countsErrors: boolean;
  /** The one that was served, if any. Its port is gone with the test. */
  folder: string | undefined;
}

/** Attaches what it takes to understand a failure and to play it again. */
export async function attachEvidence(failed: FailedTest, testInfo: TestInfo): Promise<void> {
  const { game, status, options, steps, countsErrors, folder } = failed;
  const files = new Attachments(testInfo);
  const recording = await files.add("recording.json", game.recording(), (run) =>
    recordingText({ ...run, folder }),
  );
  const lastFrame = status && (await attachState(game, status, files));
  if (recording && status?.status !== "settling") {
    const end = endOf(recording);
    // A recording goes on past a hang, whose very frame is not known.
    if (status?.status === "stalled") end.frame = Math.max(0, (status.frame ?? 0) - 1);
    const run = { page: game.page, options, recording, end, lastFrame, countsErrors };
    await attachPictures(run, steps, files, testInfo);
  }
  if (files.gaps.length > 0)
    await testInfo.attach("not-collected", { body: files.gaps.join("\n") });
}

/** Gives the screen, if the game can still show it. */
async function attachState(
  game: Game,
  status: Status,
  files: Attachments,
): Promise<Capture | undefined> {
  // Of a game that hangs, only the worker's copy of the console can be had.
  const patience = { timeout: status.status === "stalled" ? 100 : LIMITS.testEndMs };
  // A game that never became ready still has a status and a console.
  const run = async (command: string, parameters = {}): Promise<unknown> => {
    const envelope = await game.exec(command, parameters, patience);
    if (!envelope.success) throw new CommandError(envelope.errorCode, envelope.error);
    return envelope.result;
  };
  const screen = async (): Promise<Capture | undefined> => {
    if (status.status !== "settling") {
      const capture = run("capture_game_view", { source: "screen" }) as Promise<Capture>;
      const { errorCode } = await capture.then(
        () => ({}),
        (thrown) => thrown,
      );
      if (errorCode !== "unsupported") return files.add("last-frame.png", capture, imageOf);
    }
    // A game that is not ready takes no capture, and its loading screen may say why. Nor does one
    // whose last edit cannot be repainted.
    await files.add("last-frame.png", game.page.screenshot(patience), (png) => png);
    return undefined;
  };
  const { seed = null, clock, frame, url } = status;
  const json = (name: string, value: Promise<unknown>): Promise<unknown> =>
    files.add(name, value, (result) => JSON.stringify(result, null, 2));
  const [lastFrame] = await Promise.all([
    screen(),
    json("scene.json", run("describe_scene")),
    json("console.json", run("console", { tail: LIMITS.consoleEntries })),
    json("seed.json", Promise.resolve({ seed, clock, frame, url, status: status.status })),
    json("input-timeline.json", run("get_input_timeline")),
  ]);
  return lastFrame;
}

async function attachPictures(
  run: FailedRun,
  steps: TracedStep[],
  files: Attachments,
  testInfo: TestInfo,
): Promise<void> {
  const positions = steps.flatMap(({ position }) => position ?? []);
  let gap = "The game did not finish this step.";
  const pictures = await unreported(run.page, () => failurePictures(run, positions)).catch(
    (thrown: unknown) => {
      gap = messageOf(thrown);
      files.gaps.push(`Pictures of earlier frames: ${gap}`);
      return undefined;
    },
  );
  if (pictures?.errorFrame) await files.add("error-frame.png", pictures.errorFrame, imageOf);
  if (pictures) await files.add("filmstrip.png", pictures.filmstrip, (png) => png);
  const pictureOf = (position: Position): Capture | undefined =>
    (comparePositions(position, run.end) === 0 && run.lastFrame) || pictures?.pictureOf(position);
  const panes = steps.map(({ stepId, position }) => {
    const load = position?.load ? ` of load ${position.load}` : "";
    const picture = position && pictureOf(position);
    return {
      stepId,
      caption: position ? `Frame ${position.frame}${load}` : "No frame",
      picture: picture ?? `No picture. ${gap}`,
    };
  });
  showInTrace(testInfo, panes);
}

class Attachments {
  /** What could not be had, and why. */
  readonly gaps: string[] = [];
  readonly #testInfo: TestInfo;

  constructor(testInfo: TestInfo) {
    this.#testInfo = testInfo;
  }

  async add<Value>(
    name: string,
    coming: Value | Promise<Value>,
    contentOf: (value: Value) => string | Buffer | Promise<Buffer>,
  ): Promise<Value | undefined> {
    try {
      const [value, path] = [await coming, this.#testInfo.outputPath(name)];
      await writeFile(path, await contentOf(value));
      await this.#testInfo.attach(name, { path });
      return value;
    } catch (thrown) {
      this.gaps.push(`${name}: ${messageOf(thrown)}`);
      return undefined;
    }
  }
}
