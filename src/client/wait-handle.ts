import { CommandError } from "../protocol/command-error.ts";
import type { WaitResult } from "../protocol/commands/wait.ts";
import type { Client } from "./client.ts";

/** A wait that ended without being met. */
export class WaitError extends CommandError {
  readonly result: WaitResult;

  constructor(result: WaitResult) {
    super(
      `wait_${result.state === "timedOut" ? "timed_out" : result.state}`,
      explain(result),
      result,
    );
    this.result = result;
  }
}

function explain({ state, member, op, condition, elapsedMs, error, note }: WaitResult): string {
  const subject = condition ?? (member && `${member} (${op})`);
  const ending = state === "timedOut" ? `timed out after ${elapsedMs} ms.` : `ended as ${state}.`;
  return ["The wait", subject && `for ${subject}`, ending, error, note].filter(Boolean).join(" ");
}

/** An armed wait. */
export class WaitHandle {
  readonly waitId: string;
  readonly #client: Client;
  /** The latest that was heard. Once the wait has ended, it outlives the page's own record. */
  #known: WaitResult;

  constructor(client: Client, armed: WaitResult) {
    this.waitId = armed.waitId ?? "";
    this.#client = client;
    this.#known = armed;
  }

  /** Resolves when the wait is met. Rejects with a `WaitError` when it ends in any other way. */
  async result(): Promise<WaitResult> {
    const result = await this.#ask(() =>
      this.#client.call("wait_status", { wait_id: this.waitId, block: true }),
    );
    if (!result.met) throw new WaitError(result);
    return result;
  }

  status(): Promise<WaitResult> {
    return this.#ask(() => this.#client.call("wait_status", { wait_id: this.waitId }));
  }

  cancel(): Promise<WaitResult> {
    return this.#ask(() => this.#client.call("wait_cancel", { wait_id: this.waitId }));
  }

  async #ask(ask: () => Promise<WaitResult>): Promise<WaitResult> {
    if (this.#known.state !== "pending") return this.#known;
    const result = await ask();
    if (result.state !== "pending") this.#known = result;
    return result;
  }
}
