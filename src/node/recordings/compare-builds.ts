// Frames are fast-forwarded for as long as both builds make the same drawing calls. From there on each
// one is drawn, and hashed in its page. Halving would miss a difference that later vanishes.
import { describePosition } from "../../common/sentences.ts";
import { CommandError } from "../../protocol/command-error.ts";
import { cutRecording, type Position } from "../../protocol/recording.ts";
import { differ, framesFrom, type ImagePair } from "../check/difference.ts";
import type { Image } from "../check/run.ts";
import type { Game } from "../playwright/attach.ts";
import { drawingHash, traceDrawing } from "./drawing-trace.ts";
import type { RecordedGame } from "./recorded-game.ts";

const FRAMES_AT_ONCE = 120;

export interface CompareOptions {
  /** The last frame to compare. */
  to: Position;
  source: "camera" | "screen";
  progress(text: string): unknown;
}

type Pair<Item> = readonly [Item, Item];

/** Finds the first frame on which two builds' pixels differ. */
export function compareBuilds(
  [one, other]: Pair<RecordedGame>,
  options: CompareOptions,
): Promise<{ load: number; pair: ImagePair } | undefined> {
  const { to, source } = options;
  const { loads } = cutRecording(one.recording, to.frame, to.load);
  return one.withPage((a) =>
    other.withPage(async (b) => {
      if (source === "camera") await both([a, b], ({ page }) => traceDrawing(page));
      const start = { to: 0, load: 0, check: false };
      await Promise.all([one.replay(a, start), other.replay(b, start)]);
      for (const [load, { end }] of loads.entries()) {
        const frame = await firstDifferent([a, b], { load, frame: end }, options);
        if (frame === undefined) continue;
        const pair = await both([a, b], async (game) => {
          await game.seek(frame, { load, check: false });
          return (await game.capture({ source })) as Image;
        });
        if (differ(pair)) return { load, pair };
        const message = `The builds differed on ${describePosition({ frame, load })} in one replay and not in the next, so the game does not repeat. Run "sameframe check" on it.`;
        throw new CommandError("diverged", message, { frame, load });
      }
      return undefined;
    }),
  );
}

/** Compares one load, from the frame on which both builds are ready. */
async function firstDifferent(
  games: Pair<Game>,
  { load, frame: end }: Position,
  { source, progress }: CompareOptions,
): Promise<number | undefined> {
  const seek = (frame: number): Promise<Pair<number>> =>
    both(games, async (game) => (await game.seek(frame, { load, check: false })).frame);
  let frame = Math.max(...(await seek(0)));
  if (frame > end) return undefined;
  await seek(frame);
  if (source === "camera") {
    frame = await lastDrawnAlike(games, frame, end, (at) =>
      progress(`Comparing ${describePosition({ frame: at, load })}, of ${end}`),
    );
    await seek(frame);
  }
  do {
    progress(`Comparing the pixels of ${describePosition({ frame, load })}, of ${end}`);
    const frames = Math.min(FRAMES_AT_ONCE, end - frame);
    const [a, b] = await both(games, (game) => game.call("hash_frames", { frames, source }));
    const index = a.hashes.findIndex((hash, at) => hash !== b.hashes[at]);
    if (index >= 0) return frame + index;
    frame += frames;
  } while (frame < end);
  return undefined;
}

/** A frame up to which the drawing calls were the same, or else `first`. */
async function lastDrawnAlike(
  games: Pair<Game>,
  first: number,
  end: number,
  progress: (frame: number) => unknown,
): Promise<number> {
  let alike = first;
  for (const frame of framesFrom(first, end, FRAMES_AT_ONCE)) {
    progress(frame);
    const [a, b] = await both(games, async (game) => {
      if (frame > alike) await game.step(frame - alike);
      const { base64, source } = await game.capture();
      // With no canvas of the game's, its picture is the page.
      return { base64, calls: source === "camera" ? await drawingHash(game.page) : null };
    });
    if (a.calls === null || a.calls !== b.calls) break;
    // Then the calls do not tell all about this game, and never did.
    if (a.base64 !== b.base64) return first;
    alike = frame;
  }
  return alike;
}

function both<Result>(
  [one, other]: Pair<Game>,
  work: (game: Game) => Promise<Result>,
): Promise<Pair<Result>> {
  return Promise.all([work(one), work(other)]);
}
