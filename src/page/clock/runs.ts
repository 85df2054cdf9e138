import type { FixedStep } from "./fixed-step.ts";

interface Run {
  isOver(): boolean;
  resolve(): void;
}

/** The requests for stepped frames. Several can be open at once, and they share the frames. */
export class Runs {
  readonly #step: FixedStep;
  readonly #open = new Set<Run>();
  /** Those that ended on the current frame. They resolve once all that it began has landed. */
  readonly #ended: Run[] = [];

  constructor(step: FixedStep) {
    this.#step = step;
    step.finished.on(() => {
      for (const run of this.#ended.splice(0)) run.resolve();
    });
  }

  get any(): boolean {
    return this.#open.size > 0;
  }

  /** Resolves after the frame at whose end `until` holds. An abort ends it sooner, between steps. */
  add(until: () => boolean, signal?: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const abort = (): void => {
        if (this.#step.midway) return;
        this.#open.delete(run);
        run.resolve();
      };
      const run: Run = {
        isOver: () => until() || signal?.aborted === true,
        resolve: () => {
          signal?.removeEventListener("abort", abort);
          resolve();
        },
      };
      signal?.addEventListener("abort", abort);
      this.#open.add(run);
    });
  }

  /** Called as a frame closes. Ends the runs that are over, or all of them. */
  end(all: boolean): void {
    for (const run of this.#open) {
      if (!run.isOver() && !all) continue;
      this.#open.delete(run);
      this.#ended.push(run);
    }
  }
}
