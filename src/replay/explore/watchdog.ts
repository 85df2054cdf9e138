import { onAbort } from "../../client/on-abort.ts";
import { isCommandError } from "../../protocol/command-error.ts";
import type { Status } from "../../protocol/status.ts";
import type { Tab } from "./tab.ts";

const POLL_MS = 100;

/** The page will not answer again. */
export class PageLost extends Error {
  readonly kind: "hang" | "crash";
  readonly status: Status;

  constructor(kind: "hang" | "crash", status: Status) {
    super(kind);
    this.kind = kind;
    this.status = status;
  }
}

/**
 * Gives the outcome of `work`, unless the page is silent for `hangMs` first, or crashes, or the signal
 * is aborted. The status comes from the runtime's worker, which a hang does not stop.
 */
export function watched<Result>(
  tab: Tab,
  work: Promise<Result>,
  { hangMs, signal }: { hangMs: number; signal: AbortSignal },
): Promise<Result> {
  let stopWatching = (): void => {};
  const outcome = new Promise<Result>((resolve, reject) => {
    let latest: Status = { status: "settling" };
    const fail = (thrown: unknown): void => {
      const isHang = isCommandError(thrown) && thrown.errorCode === "stalled";
      reject(tab.hasCrashed || isHang ? new PageLost(isHang ? "hang" : "crash", latest) : thrown);
    };
    const timer = setInterval(async () => {
      const status = await tab.game.status();
      if (status.frame !== undefined) latest = status;
      if (tab.hasCrashed || (status.stalledMs ?? 0) >= hangMs) fail(new PageLost("hang", status));
    }, POLL_MS);
    const stopListening = onAbort(signal, () => reject(signal.reason));
    stopWatching = () => {
      clearInterval(timer);
      stopListening();
    };
    if (signal.aborted) reject(signal.reason);
    work.then(resolve, fail);
  });
  return outcome.finally(stopWatching);
}
