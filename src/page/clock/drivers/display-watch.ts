import { PULSE_MS } from "../../../protocol/wire.ts";
import { realNow } from "../../platform/natives.ts";

/** Pulses with no refresh between them after which the display counts as stopped. */
const PATIENCE_PULSES = 5;

/** Tells when the browser has stopped giving frames, as it does in a hidden tab. */
export class DisplayWatch {
  #silentPulses = 0;
  #countedAt = 0;

  get stopped(): boolean {
    return this.#silentPulses >= PATIENCE_PULSES;
  }

  pulse(): void {
    // Status reads bring extra pulses, which say nothing new about the display.
    if (realNow() - this.#countedAt < PULSE_MS / 2) return;
    this.#countedAt = realNow();
    this.#silentPulses++;
  }

  refreshed(): void {
    this.#silentPulses = 0;
  }
}
