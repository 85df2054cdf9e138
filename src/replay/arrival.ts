import type { Caller, CallOptions } from "../client/caller.ts";
import { CommandError } from "../protocol/command-error.ts";
import { LIMITS } from "../protocol/limits.ts";
import type { Position } from "../protocol/recording.ts";
import type { Status } from "../protocol/status.ts";
import { sleep } from "../util/sleep.ts";

export interface ReplayResult extends Position {
  /** How this page differs from the one that was recorded. */
  warnings?: string[];
}

/** Short at first, for the many short replays of a search. A question slows a long one down. */
const POLL_MS = { first: 2, last: 50 };
const BETWEEN_PAGES = new Set([undefined, "page_reloaded", "no_page"]);

/**
 * Waits while the page reloads and plays to its frame, perhaps through several loads. `leaving` is the
 * page load that was told to go.
 */
export async function untilArrived(
  client: Pick<Caller, "status">,
  leaving: string | undefined,
  { timeout, signal }: CallOptions,
): Promise<ReplayResult> {
  const began = performance.now();
  let [moved, last] = [began, ""];
  for (;;) {
    const status = await client.status();
    const now = performance.now();
    const isNew = status.pageId !== undefined && status.pageId !== leaving;
    const result = isNew ? outcomeOf(status) : undefined;
    if (result) return result;
    if (!BETWEEN_PAGES.has(status.errorCode))
      throw new CommandError(`${status.errorCode}`, `${status.error}`);
    if (signal?.aborted) throw new CommandError("canceled", "The replay was canceled.");
    const place = `${status.pageId} ${status.frame}`;
    if (place !== last) [moved, last] = [now, place];
    if (now - moved > LIMITS.readyTimeoutMs || (timeout && now - began > timeout)) {
      const why = isNew ? whereabouts(status) : "The page did not load.";
      throw new CommandError("timeout", `The replay did not reach its frame. ${why}`, status);
    }
    await sleep(Math.min(POLL_MS.first + (now - began) / 20, POLL_MS.last));
  }
}

function outcomeOf(status: Status): ReplayResult | undefined {
  const { run, frame = 0, startError, stalledMs = 0 } = status;
  if (!run?.replayed) {
    const message = `The page that loaded, ${status.url}, did not get the recording. Does the game redirect to another site? Then give that one as url.`;
    throw new CommandError("replay_lost", message);
  }
  const { load, seeking, failure, warnings } = run;
  if (startError) throw new CommandError("start_failed", startError, status);
  if (stalledMs > LIMITS.recording.hangMs)
    throw new CommandError("stalled", `The game hangs on or after frame ${frame}.`, {
      frame,
      load,
    });
  if (seeking || status.status !== "ready") return undefined;
  if (failure) throw new CommandError(failure.errorCode, failure.error, failure.details);
  return { frame, load, ...(warnings?.length && { warnings }) };
}

function whereabouts({ frame, pending = [] }: Status): string {
  const waits = pending.length > 0 ? `, and waited for: ${pending.join("; ")}` : "";
  return `The game was on frame ${frame}${waits}.`;
}
