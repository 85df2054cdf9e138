import type { Runtime } from "../runtime.ts";
import { traceOf } from "../values/thrown.ts";

/** The game's uncaught errors, as sentences for waits' results. */
export class GameErrors {
  readonly #runtime: Runtime;
  #latest: { frame: number; thrown: unknown } | undefined;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    const note = (thrown: unknown): void => {
      this.#latest = { frame: runtime.clock.frames.count, thrown };
    };
    window.addEventListener("error", ({ error, message }) => note(error ?? message));
    window.addEventListener("unhandledrejection", ({ reason }) => note(reason));
  }

  latest(): string | undefined {
    return this.#latest && this.#describe(this.#latest);
  }

  /** What a frame callback threw on the current frame. That usually ends a game's loop. */
  inThisFrame(): string | undefined {
    const { lastError, count } = this.#runtime.clock.frames;
    return lastError?.frame === count ? this.#describe(lastError) : undefined;
  }

  #describe({ frame, thrown }: { frame: number; thrown: unknown }): string {
    return `The game threw on frame ${frame}: ${traceOf(thrown, this.#runtime.scene)}`;
  }
}
