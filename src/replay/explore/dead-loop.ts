/**
 * Many games stop their loop on purpose, in a pause or when the player has lost. So a loop is dead only
 * if nothing that a player could do starts it again, and the screen does not say that the game is over.
 */
import { revival } from "./bouts.ts";
import type { Playthrough } from "./playthrough.ts";
import { type Act, type Script, shifted } from "./script.ts";

/** The monitor tells of a stop after ten frames. */
const NOTICED_AFTER = 11;
const MOST_SCREENS = 6;
const ENDING =
  /game ?over|\bthe end\b|you (win|won|los[et]|died)|victory|defeat|thanks? (you )?for playing|refresh|reload|\bF[5#]/i;

/** An error in a frame callback usually ends the loop, and is reported by itself. */
export function stoppedByError({ report, failures, load }: Playthrough): boolean {
  const { stoppedOn = Infinity } = report;
  return failures.some(
    (failure) =>
      failure.kind === "error" && failure.load === load && Math.abs(failure.frame - stoppedOn) <= 1,
  );
}

/** Tries to start a stopped loop, and ends the run if that cannot be done. Gives what it played. */
export async function tryToRevive(run: Playthrough, keys: string[]): Promise<Script> {
  const { load, report } = run;
  const { stoppedOn } = report;
  const acts: Act[] = [];
  if (stoppedByError(run)) run.isOver = true;
  // Menus in the DOM work without the loop, and one that is further on may start it.
  const tried = new Set<string>();
  const isStopped = (): boolean =>
    !run.isOver && run.load === load && run.report.stoppedOn === stoppedOn;
  while (stoppedOn !== undefined && isStopped() && tried.size < MOST_SCREENS) {
    if (tried.has(run.view.id)) {
      giveUp(run, stoppedOn, [...tried]);
      break;
    }
    tried.add(run.view.id);
    const script = shifted(revival(run.view, keys), run.time);
    acts.push(...script.acts);
    run.schedule(script.acts);
    await run.playTo(script.end, true);
  }
  return { acts, end: run.time };
}

function giveUp(run: Playthrough, stoppedOn: number, screens: string[]): void {
  run.isOver = true;
  if (screens.some((texts) => ENDING.test(texts))) return;
  const message =
    "The game's loop has stopped: it draws no more frames, and no input starts it again.";
  run.fail({ kind: "dead_loop", message, frame: stoppedOn + NOTICED_AFTER });
}
