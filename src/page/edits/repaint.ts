import type { Signal } from "../../util/signal.ts";
import type { Clock } from "../clock/clock.ts";

/**
 * A paused game draws no frame, so its canvas is repainted to show an edit. Not on the stepped
 * clock, where a render at a moment of real time could change the run.
 */
export function showEditsWhilePaused(
  clock: Clock,
  sceneChanged: Signal,
  repaint: () => unknown,
): void {
  let scheduled = false;
  function repaintWhenFree(): void {
    if (clock.held) return void clock.held.then(() => requestAnimationFrame(repaintWhenFree));
    scheduled = false;
    if (!clock.framesComing) repaint();
  }
  sceneChanged.on(() => {
    if (scheduled || clock.repeatable || !clock.paused) return;
    scheduled = true;
    requestAnimationFrame(repaintWhenFree);
  });
}

/** Lets the game show an edit itself, where a repaint does not reach: in a DOM overlay, for one. */
export function addEditListener(sceneChanged: Signal, listener: () => void): void {
  if (typeof listener !== "function") throw new TypeError("onEdit takes a function.");
  sceneChanged.on(() => {
    try {
      listener();
    } catch (thrown) {
      reportError(thrown);
    }
  });
}
