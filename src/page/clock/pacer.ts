import { realNow } from "../platform/natives.ts";
import type { GameTime } from "./game-time.ts";

interface Wait {
  /** When it began, in game time and in real time. */
  game: number;
  real: number;
  timer: ReturnType<typeof setTimeout>;
}

/**
 * Keeps game time from running ahead of real time while the game waits for the outside world. Time
 * cannot simply stand still, as it does for a load, because no answer may ever be coming.
 */
export class Pacer {
  readonly #time: GameTime;
  readonly #waits = new Set<Wait>();
  #wake = (): void => {};

  constructor(time: GameTime) {
    this.#time = time;
  }

  /** Paces until the result is called, or for `limitMs` of real time, after which `expired` is called. */
  begin(limitMs: number, expired: () => void): () => void {
    const end = (): void => {
      clearTimeout(wait.timer);
      this.#waits.delete(wait);
      this.#wake();
    };
    const timer = setTimeout(() => {
      end();
      expired();
    }, limitMs);
    const wait = { game: this.#time.now(), real: realNow(), timer };
    this.#waits.add(wait);
    return end;
  }

  /** A promise while game time is ahead. */
  waitsFor(): Promise<void> | undefined {
    if (this.#waits.size === 0) return undefined;
    const [game, real] = [this.#time.now(), realNow()];
    let aheadMs = 0;
    for (const wait of this.#waits)
      aheadMs = Math.max(aheadMs, game - wait.game - (real - wait.real));
    if (aheadMs === 0) return undefined;
    return new Promise((resolve) => {
      this.#wake = resolve;
      setTimeout(resolve, Math.ceil(aheadMs));
    });
  }
}
