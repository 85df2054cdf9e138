import type { BusLink } from "../client/bus-link.ts";
import { applyUpdate } from "../common/run-updates.ts";
import type { Envelope } from "../protocol/envelope.ts";
import type { Run } from "../protocol/run.ts";
import type { BusCall } from "../protocol/wire.ts";

/** Node's copy of a tab's run, for when the page has crashed or been closed. */
export class KeptRun {
  #run: Run | undefined;

  /** The index of the latest page load. */
  get load(): number {
    return (this.#run?.recording.loads.length ?? 1) - 1;
  }

  follow(link: BusLink): void {
    link.followRun((updates) => {
      for (const update of updates) this.#run = applyUpdate(this.#run, JSON.parse(update));
    });
  }

  /** The answer to a call for the recording. Undefined for any other, or if there is none to give. */
  answer(call: BusCall): Envelope | undefined {
    if (call.op !== "recording" || !this.#run) return undefined;
    return { success: true, result: call.future ? this.#run : { ...this.#run, script: undefined } };
  }

  /** The page's answer, unless it was lost with the page. */
  async instead(call: BusCall, reply: Promise<Envelope>): Promise<Envelope> {
    const outcome = await reply;
    const isLost = !outcome.success && outcome.errorCode !== "not_recorded";
    return (isLost && this.answer(call)) || outcome;
  }
}
