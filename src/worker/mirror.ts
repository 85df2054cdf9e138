import { ConsoleLog } from "../common/console-log.ts";
import { parseParameters } from "../common/parameters.ts";
import { editorStatusOf } from "../protocol/commands/play-mode.ts";
import { unknownWait, type WaitResult } from "../protocol/commands/wait.ts";
import { consoleQuery, type LogUpdate } from "../protocol/console-log.ts";
import type { PageState } from "../protocol/status.ts";
import type { PageCall } from "../protocol/wire.ts";

/** The last that the page said of itself, from which reads are answered during a stall. */
export class Mirror {
  state: PageState;
  readonly #waits = new Map<string, WaitResult>();
  readonly #followers = new Set<{ waitId: string; tell(result: WaitResult): void }>();
  readonly #log: ConsoleLog;

  constructor(state: PageState, pageId: string) {
    this.#log = new ConsoleLog(pageId);
    this.state = state;
  }

  /** True while an async wait is pending. */
  get waiting(): boolean {
    return [...this.#waits.values()].some(({ state }) => state === "pending");
  }

  /** Frame numbers also come on a port of their own, so an older one may arrive later. */
  update(state: Partial<PageState> & { frame: number }): void {
    this.state = { ...this.state, ...state, frame: Math.max(state.frame, this.state.frame) };
  }

  updateWait(waitId: string, result: WaitResult | null): void {
    if (result) this.#waits.set(waitId, result);
    else this.#waits.delete(waitId);
    if (!result || result.state === "pending") return;
    for (const follower of this.#followers) {
      if (follower.waitId === waitId && this.#followers.delete(follower)) follower.tell(result);
    }
  }

  /** Calls `tell` once: when the wait ends, or earlier if the returned function is called. */
  followWait(waitId: string, tell: (result: WaitResult) => void): () => void {
    const follower = { waitId, tell };
    const stop = (): void => {
      if (this.#followers.delete(follower)) tell(this.#wait(waitId));
    };
    this.#followers.add(follower);
    if (this.#wait(waitId).state !== "pending") stop();
    return stop;
  }

  updateLog(update: LogUpdate): void {
    if ("cleared" in update) this.#log.clear();
    else for (const entry of update.entries) this.#log.add(entry);
  }

  /** Undefined for a call that only the page can answer. Throws if its parameters are wrong. */
  answer({ command, parameters }: PageCall): unknown {
    const { playMode, clock, frame } = this.state;
    if (command === "editor_status") {
      return { ...editorStatusOf(playMode, clock, frame), stalled: true };
    }
    if (command === "console")
      return this.#log.read(parseParameters(command, consoleQuery(), parameters));
    const { wait_id, block } = parameters as { wait_id?: unknown; block?: unknown };
    if (command !== "wait_status" || typeof wait_id !== "string") return undefined;
    const result = this.#wait(wait_id.trim());
    return block && result.state === "pending" ? undefined : result;
  }

  #wait(waitId: string): WaitResult {
    return this.#waits.get(waitId) ?? unknownWait(waitId);
  }
}
