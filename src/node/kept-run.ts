import type { BusLink } from "../client/bus-link.ts";
import { applyUpdate } from "../common/run-updates.ts";
import { type Envelope, failure } from "../protocol/envelope.ts";
import type { Run, RunUpdate } from "../protocol/run.ts";
import type { BusCall } from "../protocol/wire.ts";

const PAGE_GONE = new Set(["page_closed", "page_reloaded", "no_page", "worker_lost"]);
const NO_PREVIOUS = failure("not_recorded", "No run came before the one that is open.");

/** Node's copy of the latest run and of the one before, for when a page has crashed or been closed. */
export class KeptRun {
  /** How often a replay, a seek back or a visit to another site has replaced frames of the past. */
  restarts = 0;
  #run: Run | undefined;
  #previous: Run | undefined;

  get hasRun(): boolean {
    return this.#run !== undefined;
  }

  /** The index of the latest page load. */
  get load(): number {
    return (this.#run?.recording.loads.length ?? 1) - 1;
  }

  follow(link: BusLink): void {
    let run: Run | undefined;
    link.followRun((texts) => {
      for (const update of texts.map((text): RunUpdate => JSON.parse(text))) {
        run = applyUpdate(run, update);
        const isNew = update.type === "began" && run?.recording.loads.length === 1 && !run.script;
        if (isNew) this.#previous = this.#run;
        const loads = run?.recording.loads.length ?? 0;
        if (update.type === "began" && loads <= this.load + 1) this.restarts++;
        this.#run = run;
      }
    });
  }

  /** Asks the page for its recording, and answers in its place if it is gone. */
  async recording(
    call: Extract<BusCall, { op: "recording" }>,
    ask: () => Promise<Envelope>,
  ): Promise<Envelope> {
    const outcome = call.previous ? NO_PREVIOUS : await ask();
    const run = call.previous ? this.#previous : this.#run;
    if (outcome.success || !run || !(call.previous || PAGE_GONE.has(outcome.errorCode)))
      return outcome;
    return { success: true, result: call.future ? run : { ...run, script: undefined } };
  }
}
