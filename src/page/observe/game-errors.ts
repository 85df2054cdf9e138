import { describeGameError } from "../../common/sentences.ts";
import type { GameError } from "../../protocol/game-error.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { Signal } from "../../util/signal.ts";
import type { Clock } from "../clock/clock.ts";
import type { Frames } from "../clock/frames.ts";
import { formatLine } from "./log-format.ts";

const XHTML = "http://www.w3.org/1999/xhtml";

/** Hears the game's uncaught errors and rejections, for the log, for waits and for commands' answers. */
export class GameErrors {
  readonly thrown = new Signal<GameError>();
  readonly #frames: Frames;
  readonly #details = document.createElementNS(XHTML, "details") as HTMLDetailsElement;
  readonly #afterTask: (() => void)[] = [];
  #latest: GameError | undefined;
  /** While the browser reports the rejections of a task of steps: the frame before its first. */
  #frameBeforeSteps: number | undefined;

  constructor(frames: Frames, stepsBegan: Signal) {
    this.#frames = frames;
    stepsBegan.on(() => {
      const before = frames.count;
      // The reports of that task's rejections come between these two tasks.
      this.#inNextTask(() => {
        this.#frameBeforeSteps ??= before;
        this.#inNextTask(() => {
          this.#frameBeforeSteps = undefined;
        });
      });
    });
    this.#details.addEventListener("toggle", () => {
      for (const run of this.#afterTask.splice(0)) run();
    });
    window.addEventListener("error", (event) => {
      if (isThrow(event)) this.hear("uncaught", event.error ?? event.message);
    });
    window.addEventListener("unhandledrejection", ({ reason }) => this.hear("rejection", reason));
  }

  /** Gathers errors from now on. The function that it returns stops that, and gives them. */
  collect(): () => GameError[] {
    const errors: GameError[] = [];
    const stop = this.thrown.on((error) => {
      const same = errors.find(
        ({ message, stack }) => message === error.message && stack === error.stack,
      );
      if (same) same.count++;
      else if (errors.length < LIMITS.gameErrors) errors.push({ ...error });
    });
    return () => {
      stop();
      return errors;
    };
  }

  /**
   * Calls `then` once the rejections so far have been heard. The browser reports them in a task that it
   * queues when the present promise callbacks are over, which is later than the first of ours. It is
   * no promise, because the stepped clock would take an await here for an `import()` of the game's.
   */
  afterRejections(then: () => void): void {
    this.#inNextTask(() => this.#inNextTask(then));
  }

  /** The last error as a sentence, with its stack. */
  latest(): string | undefined {
    return this.#latest && withStack(this.#latest);
  }

  /** What a frame callback threw on the current frame. That usually ends a game's loop. */
  inThisFrame(): string | undefined {
    const { lastError, count } = this.#frames;
    if (lastError?.frame !== count) return undefined;
    return withStack(this.#errorOf("uncaught", lastError.thrown));
  }

  /** For one that no event of the window tells of, call it directly. */
  hear(source: GameError["source"], thrown: unknown): void {
    this.#latest = this.#errorOf(source, thrown);
    const earliest = this.#frameBeforeSteps;
    if (source === "rejection" && earliest !== undefined && earliest < this.#frames.count - 1)
      this.#latest.earliestFrame = earliest;
    this.thrown.emit(this.#latest);
  }

  #errorOf(source: GameError["source"], thrown: unknown): GameError {
    return { frame: this.#frames.count, source, ...formatLine([thrown]), count: 1 };
  }

  /**
   * The `toggle` event of a detached `<details>` takes the same task queue as rejections do. A timer
   * would be slowed in a hidden tab, and a MessageChannel adds a fifth to the time of a single step.
   */
  #inNextTask(run: () => void): void {
    if (this.#afterTask.length === 0) this.#details.open = !this.#details.open;
    this.#afterTask.push(run);
  }
}

/** The last frame that a replay must play to get an error that is thrown now. */
export function frameOfThrow({ frames, fixedStep }: Clock): number {
  // Input and timers come before their frame is counted.
  return frames.count + Number(fixedStep.midway && frames.phase === "between");
}

/**
 * The browser also sends notices of its own as error events, as for a ResizeObserver loop. They name
 * the page but no line in it, where a throw in another origin's script names neither.
 */
function isThrow(event: Event): boolean {
  return (
    event instanceof ErrorEvent && !(event.error === null && event.lineno === 0 && event.filename)
  );
}

function withStack(error: GameError): string {
  return describeGameError({ ...error, message: error.stack ?? error.message });
}
