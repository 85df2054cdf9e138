import type { Capture } from "../../protocol/commands/capture.ts";
import type { GameError } from "../../protocol/game-error.ts";
import type { Point } from "../../protocol/input/actions.ts";
import { TIMELINE_VERSION, type TimelineEvent } from "../../protocol/input/timeline.ts";
import type { Game } from "../playwright/attach.ts";

/** The keys that start and steer most games. One is pressed in each turn. */
const KEYS = ["Enter", "Space", "ArrowRight", "ArrowUp", "Space", "ArrowLeft", "ArrowDown"];
const TURN_FRAMES = 40;
const HELD_FRAMES = 15;
const STEP_TIMEOUT_MS = 600_000;

export type Image = Pick<Capture, "frame" | "width" | "height"> & { base64: string };

/** Input for `frames` frames after the ready frame: the keys in turn, and a click in each round. */
export function commonInput(frames: number, click: Point | undefined): TimelineEvent[] {
  const turns = [...KEYS.map((key) => ({ key })), ...(click ? [click] : [])];
  return Array.from({ length: Math.floor(frames / TURN_FRAMES) }, (_, index): TimelineEvent[] => {
    const [what, frame] = [turns[index % turns.length], (index + 1) * TURN_FRAMES];
    return [
      { ...what, frame: frame - HELD_FRAMES, action: "down" },
      { ...what, frame, action: "up" },
    ];
  }).flat();
}

/** One load of a game on the stepped clock, played with fixed input. Frames count from its ready one. */
export class Run {
  readonly game: Game;
  readonly errors: GameError[] = [];
  readonly #readyFrame: number;
  readonly #input: TimelineEvent[];
  #played = 0;

  constructor(game: Game, readyFrame: number, input: TimelineEvent[]) {
    this.game = game;
    this.#readyFrame = readyFrame;
    this.#input = input;
  }

  /** Plays on until `frames` have run in all, and captures the last of them. */
  async imageAfter(frames: number): Promise<Image> {
    if (frames > this.#played) await this.#playTo(frames);
    return (await this.game.call("capture_game_view")) as Image;
  }

  async #playTo(frames: number): Promise<void> {
    const events = this.#input
      .filter(({ frame }) => frame > this.#played && frame <= frames)
      .map((event) => ({ ...event, frame: this.#readyFrame + event.frame }));
    const end = this.#readyFrame + frames;
    const { gameErrors = [] } = await this.game.call(
      "play_input",
      { timeline: { version: TIMELINE_VERSION, absolute: true, end, events } },
      { timeout: STEP_TIMEOUT_MS },
    );
    this.errors.push(...gameErrors);
    this.#played = frames;
  }
}
