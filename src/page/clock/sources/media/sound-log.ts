import type { Sound } from "../../../../protocol/commands/observe.ts";
import { LIMITS } from "../../../../protocol/limits.ts";
import type { Frames } from "../../frames.ts";

/** The sounds that have started, on every clock. */
export class SoundLog {
  /** For each name that has played, the frame on which it last started. Null stands for no name. */
  readonly lastFrames = new Map<string | null, number>();
  /** The names that the game has loaded, played or not. */
  readonly loaded = new Set<string>();
  /** Set once the game makes sound in a way whose single sounds cannot be told, such as a worklet. */
  mixer: string | undefined;
  readonly #frames: Frames;
  readonly #sounds: Sound[] = [];
  #droppedFrame = 0;

  constructor(frames: Frames) {
    this.#frames = frames;
  }

  /** A sound belongs to the first frame that ends after it has started, on which a wait sees it. */
  add(name: string | null, volume: () => number): void {
    const { count, phase } = this.#frames;
    const sound = { name, frame: phase === "running" ? count : count + 1, volume: 0 };
    const measure = (): void => {
      sound.volume = Number(volume().toFixed(4));
    };
    measure();
    // A game may start a sound first, and then connect it or set its volume.
    queueMicrotask(measure);
    this.lastFrames.set(name, sound.frame);
    if (this.#sounds.push(sound) > LIMITS.sounds)
      this.#droppedFrame = this.#sounds.shift()?.frame ?? 0;
  }

  /** The sounds of the frames after `since`, and sentences on what the list cannot show. */
  read(since: number): { sounds: Sound[]; gaps: string[] } {
    const gaps = [];
    if (this.#droppedFrame > since)
      gaps.push(
        `Only the last ${LIMITS.sounds} sounds are kept, from frame ${this.#droppedFrame}.`,
      );
    if (this.mixer) gaps.push(`The sounds that the game mixes in ${this.mixer} are not listed.`);
    return { sounds: this.#sounds.filter(({ frame }) => frame > since), gaps };
  }
}
