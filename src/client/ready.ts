import { CommandError } from "../protocol/command-error.ts";
import type { Status } from "../protocol/status.ts";
import { sleep } from "../util/sleep.ts";
import type { Caller } from "./caller.ts";

const POLL_MS = 10;
/** The worker answers the moment that the game is ready, or after this long. */
const PATIENCE_MS = 500;
/** A game may reload itself as it starts, and a dev server may do so too. */
const TRANSIENT_FAILURES = new Set([undefined, "page_reloaded"]);

/**
 * Resolves when the game has settled. A rejection names what it was still waiting for. `transient`
 * lists more error codes after which to keep trying, and `leaving` is a page load that does not count.
 */
export async function untilReady(
  client: Caller,
  timeoutMs: number,
  transient: readonly string[] = [],
  leaving?: string,
): Promise<Status> {
  const deadline = performance.now() + timeoutMs;
  for (;;) {
    const status = await client.status({
      patienceMs: Math.min(PATIENCE_MS, deadline - performance.now()),
    });
    const isOld = leaving !== undefined && status.pageId === leaving;
    if (status.status === "ready" && !isOld) return status;
    if (status.startError && !isOld)
      throw new CommandError("start_failed", status.startError, status);
    if (!TRANSIENT_FAILURES.has(status.errorCode) && !transient.includes(`${status.errorCode}`)) {
      throw new CommandError(`${status.errorCode}`, `${status.error}`);
    }
    if (performance.now() > deadline) {
      throw new CommandError(
        "timeout",
        `The game was not ready after ${timeoutMs} ms. ${isOld ? "The page did not reload." : whyNotReady(status)}`,
        status,
      );
    }
    await sleep(POLL_MS);
  }
}

function whyNotReady({ status, frame, pending = [], error }: Status): string {
  if (status === "stalled") return `It is stalled since frame ${frame}.`;
  return error ?? `It was waiting for: ${pending.join("; ")}.`;
}
