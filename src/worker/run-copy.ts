import { applyUpdate, untilHang } from "../common/run-updates.ts";
import { CommandError } from "../protocol/command-error.ts";
import { NOT_RECORDED, type Run, type RunUpdate } from "../protocol/run.ts";
import { Signal } from "../util/signal.ts";

/** Of fast frames the worker hears only now and then, so a hang can lie this far past the last. */
const UNHEARD_FRAMES = 1000;

/** The worker's copy of the run, which it can give while the game hangs. */
export class RunCopy {
  /** Each update as JSON, since the copy goes on to change what is in it. */
  readonly updated = new Signal<string>();
  #run: Run | undefined;
  #frame = 0;
  #hearsEachFrame = true;

  update(text: string): void {
    const update: RunUpdate = JSON.parse(text);
    this.#run = applyUpdate(this.#run, update);
    this.updated.emit(text);
  }

  frameStarted(frame: number, isThinned: boolean): void {
    this.#hearsEachFrame = !isThinned;
    this.#frame = frame;
  }

  /** The page may never say more, and a person may reload it or close it now. */
  stalled(): void {
    const update: RunUpdate = { type: "played", entries: [], end: this.#frame + 1 };
    if (this.#run && !this.#run.script) this.updated.emit(JSON.stringify(update));
  }

  /** For one who begins to follow the updates. */
  soFar(): string[] {
    return this.#run ? [JSON.stringify({ type: "began", run: this.#run } satisfies RunUpdate)] : [];
  }

  read(isStalled: boolean, withFuture = false): Run {
    if (!this.#run) throw new CommandError(NOT_RECORDED.errorCode, NOT_RECORDED.error);
    const hang = this.#frame + (this.#hearsEachFrame ? 1 : UNHEARD_FRAMES);
    const run = isStalled ? untilHang(this.#run, hang) : this.#run;
    return withFuture ? run : { ...run, script: undefined };
  }
}
