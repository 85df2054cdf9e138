/** The facts about an animation that decide which events it sends. */
export interface Progress {
  playState: AnimationPlayState;
  /** Whether its delay is over. */
  begun: boolean;
  iteration: number | null | undefined;
  endTime: number;
}

export function progressOf({ effect, playState }: Animation): Progress {
  const { localTime, delay, currentIteration, endTime = 0 } = effect?.getComputedTiming() ?? {};
  const begun = Number(localTime) >= Number(delay);
  return { playState, begun, iteration: currentIteration, endTime: Number(endTime) };
}

export function targetOf({ effect }: Animation): Element | null {
  return (effect as KeyframeEffect | null)?.target ?? null;
}

/** Scroll timelines do not follow time. */
export function followsTime({ timeline }: Animation): boolean {
  return timeline instanceof DocumentTimeline;
}

/** Whether time can still change what it shows, or bring it to its end. */
export function isLive(animation: Animation): boolean {
  const { playState } = animation;
  if (playState === "idle" || playState === "finished" || !followsTime(animation)) return false;
  if (targetOf(animation)?.isConnected) return true;
  return playState === "running" && progressOf(animation).endTime < Infinity;
}
