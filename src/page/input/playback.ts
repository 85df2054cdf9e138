import type { CommandContext } from "../../protocol/command.ts";
import type { Signal } from "../../util/signal.ts";
import type { Clock } from "../clock/clock.ts";
import type { Player } from "./player.ts";

/** Input that is no longer than this, such as a click, reports no progress. */
const QUIET_FRAMES = 4;

export interface PlaybackHost {
  clock: Clock;
  play: { changed: Signal; exiting: Signal };
  pulsed: Signal;
}

export type Ending = "finished" | "paused" | "aborted";

/**
 * Advances the player before each frame, and steps frames whenever none would come: on the stepped
 * clock, in a pause, and in a hidden tab. It resolves between frames.
 */
export async function playBack(
  { clock, play, pulsed }: PlaybackHost,
  player: Player,
  context: CommandContext,
): Promise<Ending> {
  const { frames } = clock;
  const { signal, progress } = context;
  let ending: Ending | undefined;
  let failure: { thrown: unknown } | undefined;
  let stepping: Promise<void> | undefined;
  const startFrame = frames.count;
  let advancedTo = startFrame;
  let resolveStopped = (): void => {};
  const stopped = new Promise<void>((resolve) => {
    resolveStopped = resolve;
  });
  const isOver = (): boolean => ending !== undefined || failure !== undefined;

  function advance(): void {
    // A frame may be announced twice, if time stopped before it could begin.
    if (isOver() || advancedTo > frames.count) return;
    advancedTo = frames.count + 1;
    try {
      player.advance();
    } catch (thrown) {
      failure = { thrown };
    }
    if (!player.needsFrame) ending = "finished";
    if (advancedTo - startFrame > QUIET_FRAMES)
      progress({ title: "Playing input", ...player.progress });
  }

  function stepIfStill(): void {
    if (stepping || clock.framesComing || clock.held) return;
    stepping = clock.step(isOver, context).then(resolveStopped);
  }

  function stop(cause: Ending): void {
    ending ??= cause;
    if (!stepping && frames.phase === "between") resolveStopped();
  }

  const subscriptions = [
    frames.approaching.on(advance),
    frames.closing.on(() => isOver() && !stepping && resolveStopped()),
    pulsed.on(stepIfStill),
    play.changed.on(() => clock.paused && stop("paused")),
  ];
  signal.addEventListener("abort", () => stop("aborted"));
  if (clock.onDemand) stepping = clock.step(isOver, context).then(resolveStopped);
  stepIfStill();
  await stopped;
  for (const unsubscribe of subscriptions) unsubscribe();
  // Whatever the caller lets go of now must not show in a screenshot that is being taken.
  while (clock.held) await clock.held;
  if (failure) throw failure.thrown;
  return signal.aborted ? "aborted" : (ending ?? "paused");
}
