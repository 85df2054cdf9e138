/**
 * The pictures of a failed test. Taking them as it runs would slow every test that passes, so they
 * come from a replay, and are shown only if that passed the checkpoints and ended on the same pixels.
 */

import type { Page } from "playwright-core";
import type { Capture } from "../../../protocol/commands/capture.ts";
import { LIMITS } from "../../../protocol/limits.ts";
import type { Position, Recording } from "../../../protocol/recording.ts";
import { comparePositions } from "../../../protocol/recording.ts";
import { within } from "../../within.ts";
import { type AttachOptions, attach } from "../attach.ts";
import { drawFilmstrip, filmstripFrames } from "./filmstrip.ts";
import { withReplayPage } from "./replay-context.ts";
import { firstError, ReplayedFrames } from "./replayed-frames.ts";

export interface FailedRun {
  page: Page;
  options: AttachOptions;
  recording: Recording;
  /** The last frame that is known to have ended. */
  end: Position;
  /** The screen at the end. None if the game hangs or its page is gone. */
  lastFrame: Capture | undefined;
  /** Whether an error of the game's is a failure. */
  countsErrors: boolean;
}

export interface FailurePictures {
  errorFrame: Capture | undefined;
  filmstrip: Buffer;
  pictureOf(position: Position): Capture | undefined;
}

/** `others` are more frames to take pictures of. Rejects if the replay goes another way. */
export function failurePictures(run: FailedRun, others: Position[]): Promise<FailurePictures> {
  return withReplayPage(run.page, run.recording, async (page) => {
    const pictures = await within(LIMITS.failureReplayMs, replayIn(page, run, others));
    if (pictures) return pictures;
    throw new Error(`The replay took more than ${LIMITS.failureReplayMs} ms.`);
  });
}

async function replayIn(page: Page, run: FailedRun, others: Position[]): Promise<FailurePictures> {
  const { recording, end, lastFrame } = run;
  const replay = new ReplayedFrames(await attach(page, run.options), recording);
  const hasEnded = (position: Position): boolean => comparePositions(position, end) <= 0;
  const first = run.countsErrors ? firstError(recording) : undefined;
  const seen = first && hasEnded(first) ? first : undefined;
  const thrown = (seen?.source === "rejection" && (await replay.findRejection(seen))) || seen;
  const { load, frame } = thrown ?? end;
  const leadIn = filmstripFrames(frame).map((earlier) => ({ load, frame: earlier }));
  await replay.take([...leadIn, ...others.filter(hasEnded), end]);

  if (lastFrame && lastFrame.base64 !== replay.pictureOf(end)?.base64)
    throw new Error("A replay ended on another picture than the test did.");
  const again = thrown && (await replay.firstError());
  if (
    thrown &&
    (!again || again.message !== seen?.message || comparePositions(again, thrown) !== 0)
  )
    throw new Error("The game's error did not come back on its frame in a replay.");

  const pictureOf = (position: Position): Capture | undefined => replay.pictureOf(position);
  const errorFrame = thrown && pictureOf(thrown);
  if (thrown && !errorFrame) throw new Error("The game threw before it was ready.");
  const ending = thrown ? "the game threw" : lastFrame ? "the test ended" : "the last one known";
  const pictures = leadIn.flatMap((position) => pictureOf(position) ?? []);
  const filmstrip = await drawFilmstrip(await page.context().newPage(), pictures, ending);
  return { errorFrame, filmstrip, pictureOf };
}
