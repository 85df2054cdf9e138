/** An error that the game threw and did not catch. */
export interface GameError {
  /** The frame that was running, or had run last. */
  frame: number;
  /**
   * Set on a rejection that happened at some time from this frame to `frame`. The browser reports
   * rejections between tasks, and one task can hold many stepped frames.
   */
  earliestFrame?: number;
  source: "uncaught" | "rejection";
  message: string;
  stack?: string;
  /** How often it was thrown. `frame` is that of the first time. */
  count: number;
}

export function describeGameError(error: GameError): string {
  const { frame, earliestFrame, source, message, count } = error;
  const what = source === "uncaught" ? "threw" : "had an unhandled rejection";
  const when =
    earliestFrame === undefined
      ? `on frame ${frame}`
      : `between frames ${earliestFrame} and ${frame}`;
  return `The game ${what} ${when}${count > 1 ? ` (${count} times in all)` : ""}: ${message}`;
}
