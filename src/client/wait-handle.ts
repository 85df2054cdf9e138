import { CommandError, isCommandError } from "../protocol/command-error.ts";
import { bareWaitResult, type WaitResult, waitIdPrefix } from "../protocol/commands/wait.ts";
import type { Caller } from "./caller.ts";
import type { Transport } from "./transport.ts";

/** The failures which say that a wait's page can no longer be asked. */
const PAGE_GONE = new Set(["page_reloaded", "page_closed", "no_page", "host_stopped", "no_host"]);

/** A wait that ended without being met. */
export class WaitError extends CommandError {
  readonly result: WaitResult;

  constructor(result: WaitResult, warnings: readonly string[] = []) {
    super(
      result.errorCode ?? `wait_${result.state === "timedOut" ? "timed_out" : result.state}`,
      [explain(result), ...warnings].join(" "),
      result,
    );
    this.result = result;
  }
}

function explain({ state, member, op, condition, elapsedMs, error, note }: WaitResult): string {
  const subject = condition ?? (member && `${member} (${op})`);
  const ending = state === "timedOut" ? `timed out after ${elapsedMs} ms.` : `ended as ${state}.`;
  const parts = ["The wait", subject && `for ${subject}`, ending, error, note];
  // Test runners would take the lines of a game error's stack for this error's own, so one is kept.
  return parts
    .filter(Boolean)
    .join(" ")
    .replace(/\n +at (.*)(\n +at .*)*/g, ", at $1.");
}

/** An armed wait. */
export class WaitHandle {
  readonly waitId: string;
  /** True once the owner has asked for the result, or has been told how the wait ended. */
  endingSeen = false;
  readonly #client: Caller;
  /** The latest result. A final one is kept here, since the page forgets old waits and may reload. */
  #latest: WaitResult;
  readonly #stopFollowing = new AbortController();
  readonly #following: Promise<void> | undefined;

  /** With `transport`, it follows the wait, so it has the result even after a reload. */
  constructor(client: Caller, armed: WaitResult, transport?: Transport) {
    this.waitId = armed.waitId ?? "";
    this.#client = client;
    this.#latest = armed;
    if (armed.state !== "pending") return;
    this.#following = transport
      ?.send({ op: "waitEnd", waitId: this.waitId }, this.#stopFollowing.signal)
      .then((reply) => (reply.success ? this.#update(reply.result as WaitResult) : undefined));
  }

  /** Resolves when the wait is met. Rejects with a `WaitError` when it ends in any other way. */
  async result(): Promise<WaitResult> {
    this.endingSeen = true;
    // The reply below brings the image, which would otherwise cross twice.
    this.#stopFollowing.abort();
    const result = await this.#ask(() => this.#block());
    if (result.met) return result;
    // The note of a wait that timed out has the clock's warnings already.
    const { clockWarnings } = result.state === "failed" ? await this.#client.status() : {};
    throw new WaitError(result, clockWarnings);
  }

  status(): Promise<WaitResult> {
    return this.#ask(() => this.#client.call("wait_status", { wait_id: this.waitId }));
  }

  cancel(): Promise<WaitResult> {
    return this.#ask(() => this.#client.call("wait_cancel", { wait_id: this.waitId }));
  }

  get #ended(): boolean {
    return this.#latest.state !== "pending";
  }

  /** A wait that counts frames can outlast one request, so it asks again while the game runs. */
  async #block(): Promise<WaitResult> {
    try {
      return await this.#client.call("wait_status", { wait_id: this.waitId, block: true });
    } catch (thrown) {
      if (!isCommandError(thrown) || thrown.errorCode !== "timeout") throw thrown;
      if ((await this.#client.status()).status !== "ready") throw thrown;
      return this.#block();
    }
  }

  async #ask(ask: () => Promise<WaitResult>): Promise<WaitResult> {
    const result = this.#ended ? this.#latest : await this.#askPage(ask);
    this.endingSeen ||= result.state !== "pending";
    return result;
  }

  async #askPage(ask: () => Promise<WaitResult>): Promise<WaitResult> {
    const result = await ask()
      .then((answer) =>
        answer.state === "not_found" ? this.#interruptedIfReloaded(answer) : answer,
      )
      .catch((thrown: unknown) => {
        if (!isCommandError(thrown) || !PAGE_GONE.has(thrown.errorCode)) throw thrown;
        return this.#interrupted(thrown.message);
      });
    this.#update(result);
    return this.#ended ? this.#latest : result;
  }

  async #interruptedIfReloaded(absent: WaitResult): Promise<WaitResult> {
    const [{ pageId }] = await Promise.all([this.#client.status(), this.#following]);
    if (pageId !== undefined && this.waitId.startsWith(waitIdPrefix(pageId))) return absent;
    return this.#interrupted("The page reloaded or navigated while the wait was active.");
  }

  #interrupted(error: string): WaitResult {
    return bareWaitResult("interrupted", { error, waitId: this.waitId });
  }

  #update(result: WaitResult): void {
    if (!this.#ended && result.state !== "not_found") this.#latest = result;
  }
}
