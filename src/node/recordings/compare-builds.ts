// Drawing and reading a frame costs far more than running it. So a quick pass looks at one frame in a
// second, and a second pass at every frame: halving would miss a difference that later vanishes.
import { allowanceMs } from "../../protocol/command.ts";
import { CommandError } from "../../protocol/command-error.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { cutRecording, type Position } from "../../protocol/recording.ts";
import { firstDifference, framesFrom, type ImagePair } from "../check/difference.ts";
import type { Image } from "../check/run.ts";
import type { Game } from "../playwright/attach.ts";
import type { RecordedGame } from "./recorded-game.ts";

/** Calls that are sent together run in order, and cross to the page once. */
const FRAMES_AT_ONCE = 16;

export interface CompareOptions {
  /** The last frame to compare. */
  to: Position;
  source: "camera" | "screen";
  /** How long to search before a known difference for an earlier one. */
  searchMs: number;
  progress(text: string): unknown;
}

export interface Found {
  load: number;
  pair: ImagePair;
  /** Set if the search ran out of time. Frames from here on were only sampled. */
  sampledFrom?: Position;
}

type FramesOf = (load: number, first: number, last: number) => Iterable<number>;

/** Finds where two builds' pixels first differ. Nothing found means that every frame was compared. */
export async function compareBuilds(
  [one, other]: readonly [RecordedGame, RecordedGame],
  { to, source, searchMs, progress }: CompareOptions,
): Promise<Found | undefined> {
  const { stride } = LIMITS.against;
  const { loads } = cutRecording(one.recording, to.frame, to.load);
  const pass = (framesOf: FramesOf): Promise<Found | undefined> =>
    one.withPage((game) =>
      other.withPage(async (otherGame) => {
        for (const [load, { end }] of loads.entries()) {
          const open = async (build: RecordedGame, page: Game): Promise<Replay> => {
            const options = { load, check: false };
            await (load === 0 ? build.replay(page, { ...options, to: 0 }) : page.seek(0, options));
            return new Replay(page, (await page.status()).frame ?? 0, source);
          };
          const [a, b] = await Promise.all([open(one, game), open(other, otherGame)]);
          const frames = framesOf(load, Math.max(a.frame, b.frame), end);
          const pair = await firstDifference(a, b, frames, FRAMES_AT_ONCE);
          if (pair) return { load, pair };
        }
        return undefined;
      }),
    );

  const known = await pass(function* (_, first, last) {
    for (const frame of framesFrom(first, last, stride)) {
      progress(`Comparing one frame in ${stride}: frame ${frame} of ${last}`);
      yield frame;
    }
  });
  const deadline = performance.now() + (known ? searchMs : Infinity);
  let sampledFrom: Position | undefined;
  const found = await pass(function* (load, first, last) {
    // The last sample that agreed lies within a stride of the one that did not.
    const near = load === known?.load ? known.pair[0].frame - stride : Infinity;
    for (const frame of framesFrom(first, last)) {
      if (frame < near && performance.now() > deadline) sampledFrom ??= { load, frame };
      else {
        progress(`Comparing every frame: frame ${frame} of ${last}`);
        yield frame;
      }
    }
  });
  if (found || !known) return found && { ...found, sampledFrom };
  const message = `The builds differed on frame ${known.pair[0].frame} in one replay and not in the next, so the game does not repeat. Run "sameframe check" on it.`;
  throw new CommandError("diverged", message, { frame: known.pair[0].frame, load: known.load });
}

/** A page that is part of the way through a load of a recording. Its steps deliver what was recorded. */
class Replay {
  frame: number;
  readonly #game: Game;
  readonly #source: CompareOptions["source"];

  constructor(game: Game, frame: number, source: CompareOptions["source"]) {
    this.#game = game;
    this.frame = frame;
    this.#source = source;
  }

  async imageAfter(frame: number): Promise<Image> {
    // A call's time runs while it waits behind a long step.
    const timeout = LIMITS.requestTimeoutMs + allowanceMs(frame);
    const stepped = frame > this.frame && this.#game.step(frame - this.frame, { timeout });
    this.frame = frame;
    const [, image] = await Promise.all([
      stepped,
      this.#game.capture({ source: this.#source, timeout }),
    ]);
    return image as Image;
  }
}
