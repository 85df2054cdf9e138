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
