import type { ReplayPlan } from "../../protocol/run.ts";
import type { RunStatus } from "../../protocol/status.ts";
import { Signal } from "../../util/signal.ts";

/** What other parts need to know of the run. `addRecording` keeps it true. */
export class RunState {
  readonly changed = new Signal();
  /** Undefined on a clock that records nothing. */
  status: RunStatus | undefined;
  /** Set if a person's play from here would not be saved. It says why. */
  unsaved: string | undefined;
  /** Reloads the page to play a recording. With no plan, it stops the page on its way to a frame. */
  replay: (plan: ReplayPlan | undefined) => void = () => {};

  /** Recorded frames lie ahead. Any new input drops them. */
  get following(): boolean {
    return this.status?.end !== undefined;
  }

  set(changes: Partial<RunStatus>): void {
    this.status = { load: 0, ...this.status, ...changes };
    this.changed.emit();
  }
}
