/**
 * Input can make the game reload its page, as a Restart button does. An answer from that page would
 * race with its end, and so would the caller's next command. So it gives none. It leaves the result
 * for the next page, where Node collects it.
 */
import type { InputResult } from "../../protocol/commands/input.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { STAYED_EVENT } from "../../protocol/page-names.ts";
import type { ReloadingInput } from "../../protocol/wire.ts";
import { sleep } from "../../util/sleep.ts";
import type { Execution, Executor } from "../commands/executor.ts";
import type { Handover } from "../platform/handover.ts";
import { realNow } from "../platform/natives.ts";

const NAME = "input";
const POLL_MS = 20;

/** The input that ended the last page load, if any did. */
export function reloadingInput({ received }: Handover): ReloadingInput | undefined {
  return received[NAME] as ReloadingInput | undefined;
}

export class Reloads {
  /** Gives the running input's result, once it has landed. */
  #resultSoFar: (() => InputResult | undefined) | undefined;
  #navigation: NavigateEvent | undefined;

  constructor(handover: Handover, executor: Executor) {
    let running: Execution | undefined;
    executor.starting.on((execution) => {
      if (!this.#resultSoFar) running = execution;
    });
    handover.navigating.on((event) => {
      // No other origin can be handed anything.
      if (new URL(event.destination.url).origin === location.origin) this.#navigation = event;
    });
    const stayed = (): void => {
      this.#navigation = undefined;
    };
    // A router has kept the page.
    Reflect.get(globalThis, "navigation")?.addEventListener("navigatesuccess", stayed);
    addEventListener(STAYED_EVENT, stayed);
    handover.send(NAME, (): ReloadingInput | undefined => {
      const result = this.#navigation && this.#resultSoFar?.();
      if (!result || !running) return undefined;
      const { spec, parameters } = running;
      return { command: spec.name, parameters, result: { ...result, reloaded: true } };
    });
  }

  /** Runs `play`, and never resolves if the game reloads meanwhile. */
  async during<Result>(
    play: () => Promise<Result>,
    resultSoFar: () => InputResult | undefined,
  ): Promise<Result> {
    [this.#resultSoFar, this.#navigation] = [resultSoFar, undefined];
    try {
      return await play();
    } finally {
      // Also after a cancel: Firefox closes the host's socket as soon as a navigation begins.
      // Without Playwright, nothing tells when a navigation turns out to be a download.
      const deadline = realNow() + LIMITS.host.reloadMs;
      while (this.#isLeaving() && realNow() < deadline) await sleep(POLL_MS);
      this.#resultSoFar = undefined;
    }
  }

  #isLeaving(): boolean {
    return this.#navigation?.defaultPrevented === false && !this.#navigation.signal.aborted;
  }
}
