import { LIMITS } from "../../protocol/limits.ts";
import { Signal } from "../../util/signal.ts";
import { GameTime } from "../clock/game-time.ts";
import { realNow } from "../platform/natives.ts";

/** Code that reads the time less often than this only measures its work. */
const WATCHING_READS = 8;

/**
 * A worker may think until a time is up, as a chess engine does, and with time standing still it would
 * never stop. So code that has run for long without a break, and keeps looking at the clock, is told
 * how long it has really taken.
 */
export class WorkerTime extends GameTime {
  readonly wentReal = new Signal();
  #reads = 0;
  #start = { game: 0, real: 0 };

  override read(): number {
    if (this.#reads++ === 0) {
      this.#start = { game: this.now(), real: realNow() };
      queueMicrotask(() => {
        this.#reads = 0;
      });
    }
    const elapsed = this.#reads < WATCHING_READS ? 0 : realNow() - this.#start.real;
    if (elapsed > LIMITS.stepped.workerThinksMs) {
      this.advanceTo(this.#start.game + elapsed);
      this.wentReal.emit();
    }
    return super.read();
  }
}
