/**
 * An `AudioContext` is held by suspending it and telling the game that it is not. On a repeatable clock
 * no autoplay rule blocks it, its time is game time, and it is held unless a `Speaker` lets it run. In real
 * time it is held while game time stands still.
 */
import { roundTo } from "../../../../../util/numbers.ts";
import { afterGetter, around, aroundConstructor } from "../../../../platform/patch.ts";
import type { SourceHost } from "../../../source.ts";
import { reserveDelivery } from "../deliver.ts";
import { ContextClock } from "./context-clock.ts";
import type { Speaker } from "./speaker.ts";

const { suspend, resume } = (globalThis.AudioContext?.prototype ?? {}) as AudioContext;
const nativeState = Object.getOwnPropertyDescriptor(
  globalThis.BaseAudioContext?.prototype ?? {},
  "state",
)?.get;
const STATE_AFTER = { resume: "running", suspend: "suspended", close: "closed" } as const;

interface Tracked {
  clock: ContextClock;
  /** While it is held: its state as the game sees it. */
  shown: AudioContextState | undefined;
  /** The state of which the game last had an event. */
  told: AudioContextState;
  /** On a repeatable clock: how long it had run when its state last changed, and the game time then. */
  ranMs: number;
  changedAt: number;
}

export class Contexts {
  readonly #host: SourceHost;
  readonly #tracked = new WeakMap<object, Tracked>();
  /** In real time, those that are not closed. */
  readonly #open = new Set<WeakRef<AudioContext>>();
  #still = false;

  constructor(host: SourceHost, speaker: Speaker | undefined) {
    this.#host = host;
    aroundConstructor<AudioContext>("AudioContext", (construct) => {
      const context = this.#adopt(construct());
      speaker?.add(context);
      return context;
    });
    afterGetter<object, AudioContextState>(
      BaseAudioContext.prototype,
      "state",
      (state, context) => this.#tracked.get(context)?.shown ?? state,
    );
    for (const [name, state] of Object.entries(STATE_AFTER)) {
      around<AudioContext>(AudioContext.prototype, name, (call, context) =>
        this.#change(context, state, call as () => Promise<void>),
      );
    }
    if (host.repeatable) this.#patchTime();
  }

  /** Undefined for an offline context, which is left alone. */
  clockOf(context: BaseAudioContext): ContextClock | undefined {
    return this.#tracked.get(context)?.clock;
  }

  /** On a repeatable clock, lets the browser run the game's own sound code after all, on real time. */
  letRun(context: BaseAudioContext): void {
    if (this.#tracked.has(context)) resume.call(context).catch(() => {});
  }

  setStill(still: boolean): void {
    if (still === this.#still) return;
    this.#still = still;
    for (const reference of this.#open) {
      const context = reference.deref();
      if (!context || context.state === "closed") this.#open.delete(reference);
      else if (still) this.#hold(context, context.state);
      else this.#release(context);
    }
  }

  #adopt(context: AudioContext): AudioContext {
    const { repeatable, time, timers } = this.#host;
    const clock = new ContextClock(context, timers);
    const changedAt = time.now();
    this.#tracked.set(context, { clock, shown: undefined, told: "suspended", ranMs: 0, changedAt });
    context.addEventListener("statechange", (event) => {
      // One that was starting, or was blocked, as the pause began.
      const starts = event.isTrusted && nativeState?.call(context) === "running";
      if (this.#still && starts) this.#hold(context, "running");
      if (event.isTrusted && (repeatable || !this.#isNews(context)))
        event.stopImmediatePropagation();
      else clock.stateChanged();
    });
    if (!repeatable) this.#open.add(new WeakRef(context));
    if (!repeatable && !this.#still) return context;
    this.#hold(context, "running");
    void this.#announce(context);
    return context;
  }

  #hold(context: AudioContext, shown: AudioContextState): void {
    this.#trackedOf(context).shown = shown;
    // To suspend one that autoplay has blocked would keep a click from starting it.
    if (shown === "running") suspend.call(context).catch(() => {});
  }

  #release(context: AudioContext): void {
    const tracked = this.#trackedOf(context);
    const show = (): void => {
      if (!this.#still) tracked.shown = undefined;
    };
    if (tracked.shown === "running") resume.call(context).then(show, show);
    else show();
  }

  #change(
    context: AudioContext,
    state: AudioContextState,
    call: () => Promise<void>,
  ): Promise<void> {
    const tracked = this.#tracked.get(context);
    if (!tracked?.shown || tracked.shown === "closed") return call();
    tracked.ranMs = this.#ranMs(tracked);
    tracked.changedAt = this.#host.time.now();
    tracked.shown = state;
    if (state === "closed" || !(this.#host.repeatable || this.#still)) call().catch(() => {});
    tracked.clock.stateChanged();
    return this.#announce(context);
  }

  #announce(context: AudioContext): Promise<void> {
    return new Promise((resolve) => {
      const tell = (): void => {
        resolve();
        if (this.#isNews(context)) context.dispatchEvent(new Event("statechange"));
      };
      // Games call `resume` for every sound, to be safe.
      if (context.state === this.#trackedOf(context).told) resolve();
      else if (this.#host.repeatable) reserveDelivery(this.#host)(tell);
      else setTimeout(tell);
    });
  }

  #isNews(context: AudioContext): boolean {
    const tracked = this.#trackedOf(context);
    const { told } = tracked;
    tracked.told = context.state;
    return told !== context.state;
  }

  #ranMs({ ranMs, changedAt, shown }: Tracked): number {
    return ranMs + (shown === "running" ? this.#host.time.read() - changedAt : 0);
  }

  #trackedOf(context: AudioContext): Tracked {
    return this.#tracked.get(context) as Tracked;
  }

  #patchTime(): void {
    afterGetter<object, number>(BaseAudioContext.prototype, "currentTime", (time, context) => {
      const tracked = this.#tracked.get(context);
      return tracked ? roundTo(this.#ranMs(tracked) / 1000, 6) : time;
    });
    for (const name of ["baseLatency", "outputLatency"])
      afterGetter(AudioContext.prototype, name, () => 0);
    around<AudioContext>(AudioContext.prototype, "getOutputTimestamp", (call, context) =>
      Object.assign(call() as object, {
        contextTime: context.currentTime,
        performanceTime: this.#host.time.now(),
      }),
    );
  }
}
