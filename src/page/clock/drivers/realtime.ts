import type { Frames } from "../frames.ts";
import type { GameTime } from "../game-time.ts";
import { DisplayWatch } from "./display-watch.ts";
import type { Driver } from "./driver.ts";

/**
 * Runs frames when the browser does. It requests one native callback for each turn of the coming frame
 * (see `Frames`), and knows the first of them by its new timestamp.
 */
export class RealtimeDriver implements Driver {
  readonly flows = true;
  readonly #frames: Frames;
  readonly #time: GameTime;
  /** A new function for each start, so that callbacks left over from the last one do nothing. */
  #turn: FrameRequestCallback | undefined;
  readonly #display = new DisplayWatch();
  #requested = 0;

  constructor(frames: Frames, time: GameTime) {
    this.#frames = frames;
    this.#time = time;
    frames.requested.on(() => this.#requestTurn());
    frames.approaching.listenerAdded.on(() => this.#requestTurn());
  }

  get starved(): boolean {
    return this.#display.stopped;
  }

  pulse(): void {
    this.#display.pulse();
  }

  start(): void {
    const { approaching } = this.#frames;
    let lastRealStamp: number | undefined;
    let turns = 0;
    const turn = (realStamp: number): void => {
      if (turn !== this.#turn) return;
      if (realStamp !== lastRealStamp) {
        lastRealStamp = realStamp;
        turns = this.#requested;
        this.#requestTurns(1);
        if (approaching.hasListeners) {
          turns--;
          approaching.emit();
          return;
        }
      }
      if (turns > 0) this.#begin(realStamp, turns);
      turns = 0;
      this.#frames.next();
    };
    this.#turn = turn;
    this.#time.flow();
    this.#requestTurns(this.#frames.turnsNeeded);
  }

  stop(): void {
    this.#time.freeze();
    this.#turn = undefined;
  }

  #begin(realStamp: number, turns: number): void {
    this.#display.refreshed();
    // The browser's stamp can be from just before time began to flow again.
    const stamp = Math.max(this.#time.at(realStamp), this.#frames.stamp + this.#time.scale / 10);
    this.#time.advanceTo(stamp);
    this.#frames.begin(stamp, turns);
  }

  /** Starts the count for the browser's next frame. `approaching` takes a turn if it has listeners. */
  #requestTurns(inFrame: number): void {
    const count = inFrame + Number(this.#frames.approaching.hasListeners);
    this.#requested = 0;
    while (this.#turn && this.#requested < count) this.#requestTurn();
  }

  #requestTurn(): void {
    if (!this.#turn) return;
    this.#requested++;
    requestAnimationFrame(this.#turn);
  }
}
