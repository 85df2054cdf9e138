import { hasGesture, type Live } from "../live.ts";

// Saved as the runtime loads, before any is patched.
const { suspend, resume } = (globalThis.AudioContext?.prototype ?? {}) as AudioContext;
const members = Object.getOwnPropertyDescriptors(globalThis.BaseAudioContext?.prototype ?? {});

/** Sounds are scheduled this far ahead, in seconds, so that a frame's lateness shifts none of them. */
const LEAD_S = 0.02;
/** The two clocks are tied anew once the lead has run out, or has grown to this. */
const MOST_LEAD_S = 0.08;

interface Output {
  isWanted: boolean;
  /** One moment in the context's game time and in its real time, and the time scale since. */
  anchor: { game: number; real: number; speed: number } | undefined;
  /** Starts the sounds that began while nothing could be heard. */
  waiting: Set<() => void>;
}

/** Lets an `AudioContext` run while a person plays, and turns its game time into its real time. */
export class Speaker {
  readonly #live: Live;
  readonly #outputs = new WeakMap<BaseAudioContext, Output>();
  readonly #open = new Set<WeakRef<AudioContext>>();

  constructor(live: Live) {
    this.#live = live;
    live.due.on(() => {
      for (const reference of this.#open) {
        const context = reference.deref();
        if (!context || context.state === "closed") this.#open.delete(reference);
        else this.#follow(context, this.#outputOf(context));
      }
    });
  }

  add(context: AudioContext): void {
    this.#outputs.set(context, { isWanted: false, anchor: undefined, waiting: new Set() });
    this.#open.add(new WeakRef(context));
  }

  /** False while autoplay is blocked too, or all sounds so far would come at once with the first click. */
  plays(context: BaseAudioContext): boolean {
    if (this.#live.speed === 0 || context.state !== "running") return false;
    return members.state?.get?.call(context) === "running" || hasGesture();
  }

  /** A moment that has passed counts as now. */
  realTime(context: BaseAudioContext, time: number): number {
    const output = this.#outputOf(context);
    output.anchor ??= {
      game: context.currentTime,
      real: realNowOf(context) + LEAD_S,
      speed: this.#live.speed,
    };
    const { game, real, speed } = output.anchor;
    return real + (Math.max(time, context.currentTime) - game) / speed;
  }

  /** Calls `start` now, or once the context can be heard. Returns the function that calls it off. */
  whenPlaying(context: BaseAudioContext, start: () => void): () => void {
    const { waiting } = this.#outputOf(context);
    if (this.plays(context)) start();
    else waiting.add(start);
    return () => waiting.delete(start);
  }

  #follow(context: AudioContext, output: Output): void {
    const isWanted = this.#live.speed > 0 && context.state === "running";
    const isBlocked = isWanted && members.state?.get?.call(context) !== "running";
    if (isWanted !== output.isWanted || (isBlocked && hasGesture()))
      (isWanted ? resume : suspend).call(context).catch(() => {});
    output.isWanted = isWanted;
    if (!this.plays(context)) {
      output.anchor = undefined;
      return;
    }
    const lead = this.realTime(context, 0) - realNowOf(context);
    if (lead < 0 || lead > MOST_LEAD_S || output.anchor?.speed !== this.#live.speed)
      output.anchor = undefined;
    for (const start of output.waiting) start();
    output.waiting.clear();
  }

  #outputOf(context: BaseAudioContext): Output {
    return this.#outputs.get(context) as Output;
  }
}

function realNowOf(context: BaseAudioContext): number {
  return members.currentTime?.get?.call(context) as number;
}
