import { PULSE_MS } from "../../protocol/wire.ts";
import { realNow, requestAnimationFrame } from "../natives.ts";
import type { Frames } from "./frames.ts";
import type { GameTime } from "./game-time.ts";

/** Pulses with no frame between them after which the display counts as stopped. */
const PATIENCE_PULSES = 5;

/** Runs frames when the browser does: one native callback for each of the game's, and one more. */
export class Display {
  readonly #frames: Frames;
  readonly #time: GameTime;
  /** A new function for each start, so that callbacks left over from the last one do nothing. */
  #turn: FrameRequestCallback | undefined;
  #silentPulses = 0;
  #countedAt = 0;

  constructor(frames: Frames, time: GameTime) {
    this.#frames = frames;
    this.#time = time;
    frames.requested.on(() => this.#requestTurn());
  }

  /** True when the browser has stopped giving frames, as it does in a hidden tab. */
  get starved(): boolean {
    return this.#silentPulses >= PATIENCE_PULSES;
  }

  pulse(): void {
    // Status reads bring extra pulses, which say nothing new about the display.
    if (!this.#turn || realNow() - this.#countedAt < PULSE_MS / 2) return;
    this.#countedAt = realNow();
    this.#silentPulses++;
  }

  start(): void {
    let lastRealStamp: number | undefined;
    const turn = (realStamp: number): void => {
      if (turn !== this.#turn) return;
      if (realStamp !== lastRealStamp) this.#begin(realStamp);
      lastRealStamp = realStamp;
      this.#frames.next();
    };
    this.#turn = turn;
    for (let left = this.#frames.turnsNeeded; left > 0; left--) this.#requestTurn();
  }

  stop(): void {
    this.#turn = undefined;
  }

  #begin(realStamp: number): void {
    this.#silentPulses = 0;
    // The browser's stamp can be from just before time began to flow again.
    const stamp = Math.max(this.#time.at(realStamp), this.#frames.stamp + this.#time.scale / 10);
    this.#time.advanceTo(stamp);
    this.#requestTurn();
    this.#frames.begin(stamp);
  }

  #requestTurn(): void {
    if (this.#turn) requestAnimationFrame(this.#turn);
  }
}
