import { unanswered } from "../client/bus-link.ts";
import { onAbort } from "../client/on-abort.ts";
import { LONGEST_TIMEOUT_MS } from "../common/request.ts";
import { type Envelope, type Failure, failure } from "../protocol/envelope.ts";
import type { BusCall } from "../protocol/wire.ts";

export const CANCELED = failure("canceled", "The command was canceled and never ran.");

/** Calls that wait for a page, in order. They can be canceled meanwhile, and their timeouts run. */
export class WaitingCalls<News = void> {
  #resumes = new Set<(news: News) => void>();

  /** Tells whether any of the calls that wait at this moment, or join them, still do. */
  watch(): () => boolean {
    const resumes = this.#resumes;
    return () => resumes === this.#resumes && resumes.size > 0;
  }

  get empty(): boolean {
    return this.#resumes.size === 0;
  }

  /** `resend` gets the call with what is left of its timeout. */
  add(
    call: BusCall,
    signal: AbortSignal | undefined,
    resend: (call: BusCall, news: News) => Promise<Envelope>,
  ): Promise<Envelope> {
    if (signal?.aborted) return Promise.resolve(unanswered(call, CANCELED));
    const [timeout, since] = [timeoutOf(call), performance.now()];
    return new Promise((resolve) => {
      const leave = (answer: Envelope | Promise<Envelope>): void => {
        this.#resumes.delete(resume);
        clearTimeout(timer);
        forget?.();
        resolve(answer);
      };
      const resume = (news: News): void =>
        leave(resend(after(call, performance.now() - since), news));
      const timer =
        timeout && setTimeout(() => leave(unanswered(call, timedOut(timeout))), timeout);
      const forget = signal && onAbort(signal, () => leave(unanswered(call, CANCELED)));
      this.#resumes.add(resume);
    });
  }

  release(news: News): void {
    const resumes = this.#resumes;
    this.#resumes = new Set();
    for (const resume of resumes) resume(news);
  }
}

/** A bad timeout is left for the worker to refuse. */
function timeoutOf(call: BusCall): number | undefined {
  const timeout = call.op === "exec" ? call.request?.timeout : undefined;
  const isValid = typeof timeout === "number" && timeout > 0 && timeout <= LONGEST_TIMEOUT_MS;
  return isValid ? timeout : undefined;
}

function after(call: BusCall, waitedMs: number): BusCall {
  const timeout = timeoutOf(call);
  if (!timeout || call.op !== "exec") return call;
  const left = Math.max(1, Math.round(timeout - waitedMs));
  return { ...call, request: { ...call.request, timeout: left } };
}

function timedOut(timeout: number): Failure {
  return failure(
    "timeout",
    `No page was there to take the command within ${timeout} ms, so it never ran. The page may be loading or stuck.`,
  );
}
