/** An error that the game threw and did not catch. */
export interface GameError {
  /**
   * The frame that was running, or had run last. The browser reports a rejection a task after it
   * happens, so in a run of steps its frame can be a later one.
   */
  frame: number;
  source: "uncaught" | "rejection";
  message: string;
  stack?: string;
  /** How often it was thrown. `frame` is that of the first time. */
  count: number;
}

export function describeGameError({ frame, source, message, count }: GameError): string {
  const what =
    source === "uncaught" ? "The game threw on" : "The game had an unhandled rejection by";
  return `${what} frame ${frame}${count > 1 ? ` (${count} times in all)` : ""}: ${message}`;
}
