import type { CommandContext } from "../../protocol/command.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { DEFAULT_SEED, type RuntimeOptions } from "../../protocol/options.ts";
import type { ClockName, Uncontrolled } from "../../protocol/status.ts";
import { Signal } from "../../util/signal.ts";
import { isTabHidden, realNow } from "../platform/natives.ts";
import type { ShadowRoots } from "../platform/shadow-roots.ts";
import type { Driver } from "./drivers/driver.ts";
import { CLOCKS } from "./drivers/list.ts";
import { SteppedDriver } from "./drivers/stepped.ts";
import { FixedStep } from "./fixed-step.ts";
import { Frames } from "./frames.ts";
import { GameTime } from "./game-time.ts";
import { InstalledSources } from "./installed-sources.ts";
import { Loads } from "./loads.ts";
import { Runs } from "./runs.ts";
import type { Source, SourceHost } from "./source.ts";
import { Timers } from "./timers.ts";

/**
 * The clock is in the first of these states that applies. It never changes state while the game's
 * frame callbacks run.
 *
 *     held       a capture or a batch keeps the game still     no driver
 *     stepping   a command has asked for frames                the stepped driver
 *     paused     editor_pause                                  no driver
 *     running    this kind of clock has a driver of its own    that driver
 *     idle       it has none, or the game is not yet ready     no driver
 */
type ClockState = "held" | "stepping" | "paused" | "running" | "idle";

/** The command on whose behalf frames run. */
type Caller = Pick<CommandContext, "signal" | "warn">;

/** Owns game time: starts and stops the drivers that move it, and tells the sources that follow it. */
export class Clock {
  /** For the status. To decide anything, use `repeatable`, `onDemand` or `paced`. */
  readonly name: ClockName;
  /** Whether the same seed and commands are to give the same run. */
  readonly repeatable: boolean;
  /** Whether frames run only when a command asks for them. */
  readonly onDemand: boolean;
  /** Whether it runs fixed steps by itself, for a person who plays. */
  readonly paced: boolean;
  /** Whether stepped frames that nobody looks at go undrawn. */
  readonly fastForwards: boolean;
  readonly seed: number | undefined;
  readonly frames = new Frames();
  readonly time: GameTime;
  readonly timers: Timers;
  readonly loads: Loads;
  readonly fixedStep: FixedStep;
  /** Time stops on the frame that is ending. Its pixels can still be read. */
  readonly stopping = new Signal();
  readonly stateChanged = new Signal();
  /** `uncontrolled` or `warnings` may have grown. */
  readonly reported = new Signal();
  /** A frame whose pixels will be taken as it ends, with no time for `untilDrawn`. */
  filmedFrame = 0;
  readonly #roots: ShadowRoots;
  readonly #drivers: Partial<Record<ClockState, Driver>>;
  readonly #sources = new InstalledSources();
  readonly #runs: Runs;
  readonly #holds = new Set<Promise<void>>();
  readonly #awaitingFrame = new Set<() => void>();
  #state: ClockState = "idle";
  #mayRun: boolean;
  /** The real time at which the pause began. */
  #pausedAt: number | undefined;
  #pausedMs = 0;
  #pausedOnFrame = 0;

  constructor(
    { clock: name = "realtime", seed, loadTimeout, fastForward = true }: RuntimeOptions,
    roots: ShadowRoots,
  ) {
    const { repeatable, ownDriver } = CLOCKS[name];
    this.name = name;
    this.repeatable = repeatable;
    this.onDemand = !ownDriver;
    this.paced = repeatable && !this.onDemand;
    this.fastForwards = repeatable && fastForward;
    this.seed = seed ?? (repeatable ? DEFAULT_SEED : undefined);
    this.#roots = roots;
    this.time = new GameTime(!repeatable);
    this.timers = new Timers(this.time);
    this.loads = new Loads({
      timeoutMs: loadTimeout ?? LIMITS.stepped.loadTimeoutMs.default,
      held: () => this.held,
      onGivenUp: (label) => this.report("load", `${label} took too long, and was given up`),
    });
    const { frames, time, timers, loads } = this;
    const sources = this.#sources;
    // Loads are waited for first, since what they bring can set off any other source.
    sources.all.push({ waitsFor: () => loads.waitsFor(), warnings: () => loads.warnings() });
    const step = new FixedStep({ frames, time, timers, sources, sharesTasks: repeatable });
    this.fixedStep = step;
    this.#runs = new Runs(step);
    const stepped = new SteppedDriver(step);
    this.#drivers = { stepping: stepped, running: ownDriver?.({ frames, time, step, stepped }) };
    this.#mayRun = !repeatable;
    frames.closing.on(() => this.#closeFrame());
    this.#update();
  }

  get paused(): boolean {
    return this.#pausedAt !== undefined;
  }

  /** While something holds the game still: a promise of its release. */
  get held(): Promise<void> | undefined {
    return this.#holds.size > 0 ? this.#holds.values().next().value : undefined;
  }

  /** While no command may start: a promise that one may be able to. */
  get busy(): Promise<void> | undefined {
    return this.held ?? this.#drivers[this.#state]?.busy;
  }

  /** Whether frames are coming by themselves, at a person's speed. */
  get running(): boolean {
    return this.#state === "running";
  }

  /** Whether a command has asked for frames that are still to run, though a hold may delay them. */
  get stepping(): boolean {
    return this.#runs.any;
  }

  get framesComing(): boolean {
    return this.stepping || (this.#nextState() === "running" && !this.#drivers.running?.starved);
  }

  /** Whether the game has asked for a frame, or has something that one would move on. */
  get hasWork(): boolean {
    return this.frames.turnsNeeded > 1 || this.timers.any || this.#sources.anyActive;
  }

  /** Why no frames run, as a clause. Undefined if they do. */
  get standstill(): string | undefined {
    if (this.framesComing) return undefined;
    if (this.paused) return "the game is paused; editor_play or editor_step moves it on";
    if (this.onDemand) return "the stepped clock moves only while a command drives it";
    if (!this.#mayRun) return "the paced clock runs once the game is ready";
    const cause = isTabHidden() ? "the tab is hidden" : "the tab may be hidden or covered";
    return `the browser is not firing requestAnimationFrame (${cause}); editor_step still works`;
  }

  /** Call it before any of the game's code has run. */
  install(sources: readonly Source[]): void {
    const host: SourceHost = {
      repeatable: this.repeatable,
      seed: this.seed,
      time: this.time,
      frames: this.frames,
      timers: this.timers,
      loads: this.loads,
      roots: this.#roots,
      uncontrolled: (source, detail, frame) => this.report(source, detail, frame),
      taskQueued: () => {
        this.fixedStep.taskQueued = true;
      },
    };
    for (const source of sources) {
      const hooks = source(host);
      if (hooks) this.#sources.all.push(hooks);
    }
    this.#tellSpeed();
  }

  /** What may keep this run from being repeatable, or from being fast. */
  warnings(): string[] {
    return this.#sources.warnings();
  }

  /** The first use of each thing that the clock does not control. Empty unless runs are to repeat. */
  uncontrolled(): Uncontrolled[] {
    return this.#sources.uncontrolled();
  }

  /** A promise if the page does not yet show all that this frame should, such as a style's images. */
  untilShown(): Promise<unknown> | undefined {
    return this.#sources.until("untilShown");
  }

  /** A promise if this frame's pixels must wait, as for a video's seek. The game is held meanwhile. */
  untilDrawn(): Promise<unknown> | undefined {
    return this.#sources.until("untilDrawn")?.finally(this.hold());
  }

  /** The clock of waits' budgets: real time, or if runs are to repeat, stepped time plus pauses. */
  budgetNow(): number {
    if (!this.repeatable) return realNow();
    const pausedMs = this.#pausedAt === undefined ? 0 : realNow() - this.#pausedAt;
    return this.fixedStep.steppedMs + this.#pausedMs + pausedMs;
  }

  /** A repeatable clock's own driver waits for this, so that every game starts as it does when stepped. */
  startRunning(): void {
    this.#mayRun = true;
    this.#update();
  }

  setTimeScale(scale: number): void {
    this.time.scale = scale;
    this.#tellSpeed();
  }

  /** Called as a frame ends, it also ends any run of steps on that frame. */
  pause(): void {
    this.#pausedAt ??= realNow();
    if (this.frames.phase === "ending") this.#pausedOnFrame = this.frames.count;
    this.#update();
  }

  resume(): void {
    if (this.#pausedAt !== undefined) this.#pausedMs += realNow() - this.#pausedAt;
    this.#pausedAt = undefined;
    this.#update();
  }

  /** Keeps time still and commands waiting, unseen by the game, until the result is called. */
  hold(): () => void {
    let released = (): void => {};
    const hold = new Promise<void>((resolve) => {
      released = resolve;
    });
    this.#holds.add(hold);
    this.#update();
    return () => {
      this.#holds.delete(hold);
      this.#update();
      released();
    };
  }

  /** Steps at least one frame, up to the one at whose end `until` holds. It may be asked often. */
  async step(until: () => boolean, caller?: Caller): Promise<void> {
    const run = this.#runs.add(until, caller?.signal);
    this.#update();
    await run;
    this.#update();
    // An abort ends a run between frames.
    if (caller?.signal.aborted && !this.framesComing) this.stopping.emit();
    const warnings = this.warnings();
    if (warnings.length > 0) this.reported.emit();
    for (const warning of warnings) caller?.warn(warning);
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
    this.#drivers[this.#state]?.pulse?.();
    if (!this.framesComing) this.#serveAwaiting();
  }

  /** Notes a use of something that may keep the run from repeating. */
  report(source: string, detail: string, frame = this.frames.count): void {
    if (this.repeatable && this.#sources.noteUncontrolled({ source, frame, detail }))
      this.reported.emit();
  }

  #serveAwaiting(): void {
    for (const run of this.#awaitingFrame) {
      this.#awaitingFrame.delete(run);
      run();
    }
  }

  #closeFrame(): void {
    this.#serveAwaiting();
    this.#runs.end(this.#pausedOnFrame === this.frames.count);
    const wasRunning = this.running;
    this.#update();
    // Fast-forwarding must catch up at the end of a run, even if the paced clock goes straight on.
    const goesOn = this.running && (wasRunning || !this.paced);
    if (!goesOn && !this.stepping) this.stopping.emit();
  }

  #nextState(): ClockState {
    if (this.held) return "held";
    if (this.stepping) return "stepping";
    if (this.paused) return "paused";
    return this.onDemand || !this.#mayRun ? "idle" : "running";
  }

  /** The only place where the state changes. A frame that has begun calls it again as it closes. */
  #update(): void {
    const next = this.#nextState();
    if (next === this.#state || this.frames.phase === "running") return;
    const [from, to] = [this.#drivers[this.#state], this.#drivers[next]];
    this.#state = next;
    from?.stop();
    to?.start();
    if (from?.flows || to?.flows) this.#tellSpeed();
    this.stateChanged.emit();
  }

  #tellSpeed(): void {
    const flows = this.#drivers[this.#state]?.flows ?? false;
    this.timers.setFlowing(flows);
    this.#sources.setSpeed(flows ? this.time.scale : 0);
  }
}
