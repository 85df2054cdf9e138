import { messageOf } from "../protocol/command-error.ts";
import { LIMITS } from "../protocol/limits.ts";
import type { RuntimeOptions } from "../protocol/options.ts";
import { FOREIGN_CLOCK } from "../protocol/page-names.ts";
import { parseDate } from "../util/parse-date.ts";
import { Signal } from "../util/signal.ts";
import { sleep } from "../util/sleep.ts";
import { quote } from "../util/text.ts";
import type { Clock } from "./clock/clock.ts";
import { type Canvases, isSelector } from "./platform/canvases.ts";
import { realNow } from "./platform/natives.ts";
import type { Engines } from "./scene/engines.ts";

/** How long a loaded page with no canvas in use is given to bring up an engine. */
const ENGINE_GRACE_MS = 1000;
const REST_MS = 16;
/** A game may need a click to become ready. A person gets to play it after this much idle waiting. */
const PACED_PATIENCE_MS = 3000;
const RENDERER_START = "the renderer to start";

interface GateParts {
  clock: Clock;
  engines: Engines;
  canvases: Canvases;
  options: RuntimeOptions;
  /** The game has rendered its stage. */
  rendered: Signal;
  /** Comes regularly while no frames do. */
  idle: Signal;
}

/** Closed from load until the game has drawn and its ready promises have resolved. */
export class SettleGate {
  open = false;
  startError: string | undefined;
  readonly changed = new Signal();
  readonly #parts: GateParts;
  readonly #holds = new Set<{ label: string }>();
  #drawn = false;
  #timersAreDue = false;
  #loaded: { at: number; frame: number } | undefined;

  constructor(parts: GateParts) {
    this.#parts = parts;
    const { clock, engines, rendered, options } = parts;
    if (FOREIGN_CLOCK.global in globalThis) this.startError = FOREIGN_CLOCK.message;
    if (options.canvas !== undefined && !isSelector(options.canvas)) {
      this.startError = `The canvas option, ${quote(options.canvas)}, is not a CSS selector. Try one such as "#game".`;
    }
    const date = options.date === undefined ? undefined : parseDate(options.date);
    if (typeof date === "string") this.startError = `The date option: ${date}`;
    const noteLoad = (): void => {
      this.#loaded = { at: clock.budgetNow(), frame: clock.frames.count };
      if (clock.repeatable) return;
      // On a busy machine the grace can pass with the game's timers still to run. This one follows them.
      this.#timersAreDue = true;
      setTimeout(() => {
        this.#timersAreDue = false;
      }, ENGINE_GRACE_MS);
    };
    if (document.readyState === "complete") noteLoad();
    else window.addEventListener("load", noteLoad);
    rendered.on(() => {
      if (!this.open) this.#drawn ||= engines.readyByRender();
    });
  }

  /** Call it once the clock's sources are installed. */
  start(): void {
    const { clock, engines } = this.#parts;
    if (clock.repeatable) {
      clock.loads.holdWhile(RENDERER_START, () => engines.isStarting());
      void this.#stepUntilOpen();
    } else this.#watchOwnFrames();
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

  /** Lets the clock run by itself, if it can, and opens on the frame on which the game is ready. */
  #watchOwnFrames(): void {
    const { clock, idle } = this.#parts;
    clock.startRunning();
    if (this.open) return;
    clock.frames.ended.on(() => this.#check());
    idle.on(() => this.#check());
  }

  /** Runs the stepped clock up to the first frame on which the game is ready. */
  async #stepUntilOpen(): Promise<void> {
    const { clock, canvases } = this.#parts;
    await clock.fixedStep.quiet();
    const rest = async (): Promise<void> => {
      await sleep(REST_MS);
      await clock.fixedStep.quiet();
    };
    // Frames would outrun work that no load gate sees, so the real-time grace passes before them.
    // A DOM button is no sign that none is under way: a game may wire its menu first.
    const graceEnd = realNow() + ENGINE_GRACE_MS;
    while (!canvases.largest() && realNow() < graceEnd) await rest();

    const isOver = (): boolean => Boolean(this.startError) || this.#unmet().length === 0;
    const mayHurry = (): boolean =>
      this.#usesFrames() && clock.budgetNow() < LIMITS.stepped.hurryMs;
    let restsLeft = clock.paced ? PACED_PATIENCE_MS / REST_MS : Infinity;
    do {
      if (this.#usesFrames()) await clock.step(() => isOver() || !mayHurry());
      if (isOver() || mayHurry()) continue;
      await rest();
      restsLeft--;
    } while (!isOver() && restsLeft > 0);
    // Only now, when the loads that the ready frame began have landed.
    this.#check();
    if (!clock.paced) return;
    if (!isOver())
      clock.report("start", `play began while waiting for ${this.#unmet().join(", ")}`);
    this.#watchOwnFrames();
  }

  /** False while the game waits for something that no frame can bring. */
  #usesFrames(): boolean {
    const { clock } = this.#parts;
    if (clock.frames.count === 0 || clock.hasWork) return true;
    return this.#loaded !== undefined && clock.budgetNow() - this.#loaded.at < ENGINE_GRACE_MS;
  }

  pending(): string[] {
    if (this.open) return [];
    return [...new Set([...this.#unmet(), ...this.#parts.clock.loads.labels()])];
  }

  #unmet(): string[] {
    const drawing = this.#pendingDrawing();
    return [...(drawing ? [drawing] : []), ...[...this.#holds].map(({ label }) => label)];
  }

  #pendingDrawing(): string | undefined {
    const { engines, clock, canvases, options } = this.#parts;
    if (this.#drawn) return undefined;
    if (engines.isStarting()) return RENDERER_START;
    const standstill = clock.standstill ? ` (${clock.standstill})` : "";
    if (engines.readyByRender()) return `the first render of the stage${standstill}`;
    if (!this.#loaded) return "the page's load event";
    if (clock.frames.count <= this.#loaded.frame) return `the first frame${standstill}`;
    if (options.canvas !== undefined && !canvases.largest()) {
      return `a canvas in use that matches ${quote(options.canvas)}`;
    }
    const inGrace = this.#timersAreDue || clock.budgetNow() - this.#loaded.at < ENGINE_GRACE_MS;
    return inGrace && !canvases.largest() ? "a canvas" : undefined;
  }

  #check(): void {
    if (this.open || this.startError || this.#unmet().length > 0) return;
    this.open = true;
    this.changed.emit();
  }
}
