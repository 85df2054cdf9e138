import type { SourceHost } from "../../source.ts";

const NAME = "a sound's or a video's events";

/**
 * Keeps a place in the line of loads for something that a browser would tell the game in a later task.
 * Call the result with the function that tells it. So it lands before the next frame, and lands even
 * while no frames run.
 */
export function reserveDelivery({ loads, timers }: SourceHost): (deliver: () => void) => void {
  // A game that answers each event with another has been given up as a loop, and must let time pass.
  if (loads.ignores(NAME)) return (deliver) => void timers.set(deliver, 0);
  return loads.begin(NAME);
}
