import type { Capture } from "../../../protocol/commands/capture.ts";
import {
  allEntries,
  comparePositions,
  type Position,
  type Recording,
} from "../../../protocol/recording.ts";
import type { Game } from "../attach.ts";

export interface Thrown extends Position {
  source: string;
  message: string;
}

/** The first error of a run, on the first frame that must be played to get it. */
export function firstError(recording: Recording): Thrown | undefined {
  const entry = allEntries(recording).find((one) => "error" in one);
  return entry && { ...entry.error, load: entry.load, frame: entry.frame };
}

/** Plays a recording again, and takes pictures of the frames that are asked for. */
export class ReplayedFrames {
  readonly #game: Game;
  readonly #recording: Recording;
  readonly #pictures: (Position & { picture: Capture })[] = [];

  constructor(game: Game, recording: Recording) {
    this.#game = game;
    this.#recording = recording;
  }

  pictureOf(position: Position): Capture | undefined {
    return this.#pictures.find((taken) => comparePositions(taken, position) === 0)?.picture;
  }

  /** A frame that ran before the game was ready gets no picture. */
  async take(positions: Position[]): Promise<void> {
    let reached: Position | undefined;
    for (const { load, frame } of [...positions].sort(comparePositions)) {
      if (reached && comparePositions({ load, frame }, reached) <= 0) continue;
      await (reached ? this.#game.seek(frame, { load }) : this.#restart({ load, frame }));
      const picture = await this.#game.capture({ source: "screen" });
      reached = { load, frame: picture.frame };
      this.#pictures.push({ ...reached, picture });
    }
  }

  /** The first error of the replay so far. */
  async firstError(): Promise<Thrown | undefined> {
    return firstError(await this.#game.recording());
  }

  /** The browser reports a rejection only after a whole run of steps, so this plays those one at a time. */
  async findRejection({ load, frame }: Position): Promise<Thrown | undefined> {
    await this.#restart({ load, frame });
    const { entries } = await this.#game.call("console", { level: "error" });
    const earliest = entries.find(({ source }) => source === "rejection")?.earliestFrame ?? frame;
    if (earliest < frame) await this.#restart({ load, frame: earliest });
    for (let played = earliest; played < frame; played++) {
      if ((await this.#game.exec("editor_step", { frames: 1 })).gameErrors) break;
    }
    return this.firstError();
  }

  /** The test itself has run this recording's `eval` commands, at this address. */
  #restart({ load, frame }: Position): Promise<unknown> {
    const { url } = this.#recording;
    return this.#game.replay(this.#recording, { url, to: frame, load, eval: true });
  }
}
