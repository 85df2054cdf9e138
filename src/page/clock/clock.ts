import { LIMITS } from "../../protocol/limits.ts";
import { DEFAULT_SEED, type RuntimeOptions } from "../../protocol/options.ts";
import type { ClockName } from "../../protocol/status.ts";
import { Signal } from "../../util/signal.ts";
import { realNow } from "../platform/natives.ts";
import type { ShadowRoots } from "../platform/shadow-roots.ts";
import { Display } from "./drivers/realtime.ts";
import { type Driver, Stepper } from "./fixed-step.ts";
import { Frames } from "./frames.ts";
import { GameTime } from "./game-time.ts";
import { Animations } from "./sources/animations.ts";
import { Loads } from "./sources/loads/loads.ts";
import { Tasks } from "./tasks.ts";
import { Timers } from "./timers.ts";

/** Decides what moves game time: the display, the stepper, or nothing. */
export class Clock {
  readonly name: ClockName;
  readonly seed: number | undefined;
  /** Whether stepped frames that nobody looks at go undrawn. */
  readonly fastForwards: boolean;
  readonly loads: Loads;
  readonly frames = new Frames();
  readonly time: GameTime;
  readonly timers: Timers;
  readonly animations: Animations;
  readonly stepper = new Stepper(this);
  /** Time stops on the frame that is ending. Its pixels can still be read. */
  readonly stopping = new Signal();
  /** While something holds the game still: a promise of its release. */
  held: Promise<void> | undefined;
  readonly #display: Display;
  readonly #holds = new Set<Promise<void>>();
  readonly #awaitingFrame = new Set<() => void>();
  #flowing = false;
  /** The real time at which the pause began. */
  #pausedAt: number | undefined;
  #pausedMs = 0;
  #pausedOnFrame = 0;

  constructor(
    { clock: name = "realtime", seed, loadTimeout, fastForward = true }: RuntimeOptions,
    roots: ShadowRoots,
  ) {
    this.name = name;
    this.seed = seed ?? (name === "stepped" ? DEFAULT_SEED : undefined);
    this.fastForwards = name === "stepped" && fastForward;
    this.loads = new Loads(loadTimeout ?? LIMITS.stepped.loadTimeoutMs.default);
    this.time = new GameTime(name === "realtime");
    this.timers = new Timers(this.time);
    this.animations = new Animations(roots);
    this.#display = new Display(this.frames, this.time);
    this.stepper.barriers.push(
      () => (this.loads.busy ? this.loads.drained() : undefined),
      () => void this.animations.sync(),
    );
    this.frames.closing.on(() => this.#closeFrame());
    this.#choose();
  }

  get paused(): boolean {
    return this.#pausedAt !== undefined;
  }

  get framesComing(): boolean {
    return this.stepper.active || (this.#realtime && !this.#display.starved);
  }

  /** Why no frames run, as a clause. Undefined if they do. */
  get standstill(): string | undefined {
    if (this.framesComing) return undefined;
    if (this.paused) return "the game is paused; editor_play or editor_step moves it on";
    if (this.name === "stepped") return "the stepped clock moves only while a command drives it";
    const cause = document.hidden ? "the tab is hidden" : "the tab may be hidden or covered";
    return `the browser is not firing requestAnimationFrame (${cause}); editor_step still works`;
  }

  /** What may keep this run from being repeatable, or from being fast. */
  warnings(): string[] {
    const { runaway } = this.timers;
    const loads = this.loads.warnings();
    if (runaway === undefined) return loads;
    return [
      ...loads,
      `The timer \`${runaway}\` keeps re-arming itself at 0 ms. It fires every 4 ms of game time, as in a browser, which slows stepping.`,
    ];
  }

  /** The clock of waits' budgets: real time, or on the stepped clock game time plus pauses. */
  budgetNow(): number {
    if (this.name === "realtime") return realNow();
    const pausedMs = this.#pausedAt === undefined ? 0 : realNow() - this.#pausedAt;
    return this.stepper.steppedMs + this.#pausedMs + pausedMs;
  }

  setTimeScale(scale: number): void {
    this.time.scale = scale;
    this.timers.setFlowing(this.#flowing);
    this.#choose();
  }

  /** Called as a frame ends, it also ends any run of steps on that frame. */
  pause(): void {
    this.#pausedAt ??= realNow();
    if (this.frames.phase === "ending") this.#pausedOnFrame = this.frames.count;
    this.#choose();
  }

  resume(): void {
    if (this.#pausedAt !== undefined) this.#pausedMs += realNow() - this.#pausedAt;
    this.#pausedAt = undefined;
    this.#choose();
  }

  /** Keeps time still and commands waiting, unseen by the game, until the result is called. */
  hold(): () => void {
    let released = (): void => {};
    const hold = new Promise<void>((resolve) => {
      released = resolve;
    });
    this.#holds.add(hold);
    this.#holdsChanged();
    return () => {
      this.#holds.delete(hold);
      this.#holdsChanged();
      released();
    };
  }

  /** Steps at least one frame, up to the one at whose end `until` holds. It may be asked often. */
  async step(until: () => boolean, driver?: Driver): Promise<void> {
    const run = this.stepper.run(until, driver?.signal);
    this.#choose();
    await run;
    this.#choose();
    // An abort ends a run between frames.
    if (driver?.signal.aborted && !this.framesComing) this.stopping.emit();
    for (const warning of this.warnings()) driver?.warn(warning);
  }

  /** Awaits the game's `work`. On the stepped clock, it runs the frames that the work needs. */
  async drive(work: Promise<void>, driver: Driver): Promise<void> {
    let settled = false;
    const note = (): void => {
      settled = true;
    };
    work.then(note, note);
    if (this.name === "stepped") {
      await new Tasks().run(0, () => {});
      await this.stepper.quiet();
      if (!settled) await this.step(() => settled, driver);
    }
    await work;
  }

  /** Runs `work` at the end of the next frame, or as soon as no frame is coming. */
  atFrameEnd<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    return new Promise((resolve) => {
      const run = (): void => resolve((async (): Promise<Result> => work())());
      if (this.framesComing) this.#awaitingFrame.add(run);
      else run();
    });
  }

  pulse(): void {
    this.#display.pulse();
    if (!this.framesComing) this.#serveAwaiting();
  }

  get #realtime(): boolean {
    return this.name === "realtime" && !this.paused && !this.held && !this.stepper.active;
  }

  #holdsChanged(): void {
    [this.held] = this.#holds;
    this.#choose();
  }

  #serveAwaiting(): void {
    for (const run of this.#awaitingFrame) {
      this.#awaitingFrame.delete(run);
      run();
    }
  }

  #closeFrame(): void {
    this.#serveAwaiting();
    this.stepper.endRuns(this.#pausedOnFrame === this.frames.count);
    this.#choose();
    if (!this.#flowing && !this.stepper.active) this.stopping.emit();
  }

  /** A frame that has begun runs to its end, where this is called again. */
  #choose(): void {
    if (this.frames.phase === "running") return;
    const flowing = this.#realtime;
    this.animations.setSpeed(flowing ? this.time.scale : 0);
    if (flowing === this.#flowing) return;
    this.#flowing = flowing;
    if (flowing) {
      this.time.flow();
      this.#display.start();
    } else {
      this.time.freeze();
      this.#display.stop();
    }
    this.timers.setFlowing(flowing);
  }
}
