import { clamp } from "../../../../../util/numbers.ts";
import { afterGetter, around, aroundSetter } from "../../../../platform/patch.ts";
import { Automation, type Change } from "./automation.ts";
import type { ContextClock } from "./context-clock.ts";
import type { Contexts } from "./contexts.ts";
import type { Speaker } from "./speaker.ts";

/** Seconds after which any change is over. */
const FAR_S = 1e6;

/** A param does not know its context, so that is noted as the game takes it from one of these. */
const OWNERS: Record<string, string[]> = {
  AudioBufferSourceNode: ["playbackRate", "detune"],
  AudioListener: ["position", "forward", "up"].flatMap(axes),
  BiquadFilterNode: ["frequency", "detune", "Q", "gain"],
  ConstantSourceNode: ["offset"],
  DelayNode: ["delayTime"],
  DynamicsCompressorNode: ["threshold", "knee", "ratio", "attack", "release"],
  GainNode: ["gain"],
  OscillatorNode: ["frequency", "detune"],
  PannerNode: ["position", "orientation"].flatMap(axes),
  StereoPannerNode: ["pan"],
};

const CHANGES: Record<string, (first: unknown, time: number, last: number) => Change> = {
  setValueAtTime: (value, time) => ({ kind: "set", time, value: Number(value) }),
  linearRampToValueAtTime: (value, time) => ({ kind: "linear", time, value: Number(value) }),
  exponentialRampToValueAtTime: (value, time) => ({
    kind: "exponential",
    time,
    value: Number(value),
  }),
  setTargetAtTime: (value, time, timeConstant) => ({
    kind: "target",
    time,
    value: Number(value),
    timeConstant,
  }),
  setValueCurveAtTime: (values, time, duration) => ({
    kind: "curve",
    time,
    values: Array.from(values as number[], Number),
    duration,
  }),
};

interface Tracked {
  context: BaseAudioContext;
  clock: ContextClock;
  automation: Automation;
  changed?: () => void;
}

/**
 * Follows what the game schedules on each `AudioParam`. The browser brings a param's `value` up to date
 * only as it renders sound, which is never on a repeatable clock, and too late for a sound's volume.
 */
export class Params {
  readonly #tracked = new WeakMap<AudioParam, Tracked>();

  constructor(contexts: Contexts, repeatable: boolean, speaker: Speaker | undefined) {
    this.#track(contexts);
    const { prototype } = AudioParam;
    const { cancelScheduledValues } = prototype;
    const setValue = Object.getOwnPropertyDescriptor(prototype, "value")?.set;
    /** Makes the browser's call, which checks it. `given[at]` is its time. */
    const schedule = (
      call: () => unknown,
      param: AudioParam,
      given: unknown[],
      at: number,
    ): void => {
      const context = this.#tracked.get(param)?.context;
      if (!speaker || !context) return void call();
      const time = Number(given[at]);
      if (speaker.plays(context) && time >= 0) given[at] = speaker.realTime(context, time);
      try {
        call();
      } catch (thrown) {
        // It overlaps a curve. In a replay the browser keeps no curves, and does not refuse it.
        if ((thrown as DOMException).name !== "NotSupportedError") throw thrown;
      }
    };
    const change = (param: AudioParam, apply: (to: Automation, now: number) => void): void => {
      const tracked = this.#tracked.get(param);
      if (!tracked) return;
      // The browser has checked the call. Its time stands still, so it would keep every change.
      const isStill = repeatable && !speaker?.plays(tracked.context);
      if (isStill) cancelScheduledValues.call(param, 0);
      apply(tracked.automation, tracked.clock.now());
      // So that what is heard later, as after a seek, has the values that it would have come to.
      if (isStill && speaker) setValue?.call(param, this.valueOf(param, FAR_S));
      tracked.changed?.();
    };
    for (const [name, changeOf] of Object.entries(CHANGES)) {
      around<AudioParam>(prototype, name, (call, param, given) => {
        const [first, time, last] = given;
        schedule(call, param, given, 1);
        change(param, (to, now) => to.add(changeOf(first, Number(time), Number(last)), now));
        return param;
      });
    }
    const cancels = {
      cancelScheduledValues: "cancel",
      cancelAndHoldAtTime: "cancelAndHold",
    } as const;
    for (const [name, method] of Object.entries(cancels)) {
      around<AudioParam>(prototype, name, (call, param, given) => {
        const [time] = given;
        schedule(call, param, given, 0);
        change(param, (to, now) => to[method](Number(time), now));
        return param;
      });
    }
    aroundSetter<AudioParam>(prototype, "value", (set, param, value) => {
      schedule(set, param, [], 0);
      change(param, (to, now) => to.add({ kind: "set", time: now, value: Number(value) }, now));
    });
    if (!repeatable) return;
    afterGetter<AudioParam, number>(prototype, "value", (value, param) =>
      this.#tracked.has(param) ? this.valueOf(param) : value,
    );
  }

  /** Its value now, or `ahead` seconds from now. */
  valueOf(param: AudioParam, ahead = 0): number {
    const tracked = this.#tracked.get(param);
    if (!tracked) return param.value;
    const value = tracked.automation.valueAt(tracked.clock.now() + ahead);
    return Math.fround(clamp(value, param.minValue, param.maxValue));
  }

  isSteady(param: AudioParam): boolean {
    const tracked = this.#tracked.get(param);
    return !tracked || tracked.automation.isSteadyFrom(tracked.clock.now());
  }

  /** A param has one listener. */
  onChange(param: AudioParam, listener: () => void): void {
    const tracked = this.#tracked.get(param);
    if (tracked) tracked.changed = listener;
  }

  #track(contexts: Contexts): void {
    const listeners = new WeakMap<object, BaseAudioContext>();
    afterGetter<BaseAudioContext, object>(
      BaseAudioContext.prototype,
      "listener",
      (one, context) => {
        listeners.set(one, context);
        return one;
      },
    );
    const track = (param: AudioParam, owner: AudioNode): AudioParam => {
      if (this.#tracked.has(param)) return param;
      const context = listeners.get(owner) ?? owner.context;
      const clock = contexts.clockOf(context);
      if (clock)
        this.#tracked.set(param, { context, clock, automation: new Automation(param.value) });
      return param;
    };
    for (const [owner, names] of Object.entries(OWNERS))
      for (const name of names) afterGetter(Reflect.get(globalThis, owner)?.prototype, name, track);
  }
}

function axes(name: string): string[] {
  return ["X", "Y", "Z"].map((axis) => name + axis);
}
