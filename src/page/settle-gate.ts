import { messageOf } from "../protocol/command-error.ts";
import { realNow } from "./natives.ts";
import type { Runtime } from "./runtime.ts";
import { Signal } from "./signal.ts";

/** How long a loaded page with no canvas in use is given to bring up an engine. */
const ENGINE_GRACE_MS = 1000;

/** Closed from load until the game has drawn and its ready promises have resolved. */
export class SettleGate {
  open = false;
  startError: string | undefined;
  readonly changed = new Signal();
  readonly #runtime: Runtime;
  readonly #holds = new Set<{ label: string }>();
  #drawn = false;
  #loaded: { at: number; frame: number } | undefined;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    const { clock, rendered } = runtime;
    const noteLoad = (): void => {
      this.#loaded = { at: realNow(), frame: clock.frames.count };
    };
    if (document.readyState === "complete") noteLoad();
    else window.addEventListener("load", noteLoad);
    rendered.on(() => {
      this.#drawn = true;
    });
    clock.frames.ended.on(() => this.#check());
    runtime.idle.on(() => this.#check());
  }

  holdReady(promise: PromiseLike<unknown>, label = "the game's ready promise"): void {
    const hold = { label };
    this.#holds.add(hold);
    Promise.resolve(promise).then(
      () => this.#holds.delete(hold),
      (thrown: unknown) => {
        if (!this.open)
          this.startError = `The game failed to start. ${label}: ${messageOf(thrown)}`;
        this.changed.emit();
      },
    );
  }

  pending(): string[] {
    if (this.open) return [];
    const drawing = this.#pendingDrawing();
    return [...(drawing ? [drawing] : []), ...[...this.#holds].map(({ label }) => label)];
  }

  #pendingDrawing(): string | undefined {
    const { engine, clock, canvases } = this.#runtime;
    if (this.#drawn) return undefined;
    if (engine.isStarting()) return "the renderer to start";
    const standstill = clock.standstill ? ` (${clock.standstill})` : "";
    if (engine.describe()) return `the first render of the stage${standstill}`;
    if (!this.#loaded) return "the page's load event";
    if (clock.frames.count <= this.#loaded.frame) return `the first frame${standstill}`;
    const inGrace = realNow() - this.#loaded.at < ENGINE_GRACE_MS;
    return inGrace && !canvases.largest() ? "a canvas" : undefined;
  }

  #check(): void {
    if (this.open || this.pending().length > 0) return;
    this.open = true;
    this.changed.emit();
  }
}
