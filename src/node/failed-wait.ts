import type { WaitResult } from "../protocol/commands/wait.ts";

/** A wait's command succeeds however the wait ends, but its caller must not go on as if it was met. */
export function isFailedWait(command: string | undefined, result: unknown): boolean {
  if (!/^wait[-_]?(for|status)$/i.test(command?.trim() ?? "")) return false;
  const { met, state, onMetError } = (result ?? {}) as Partial<WaitResult>;
  return Boolean(onMetError) || (met === false && state !== "pending");
}
