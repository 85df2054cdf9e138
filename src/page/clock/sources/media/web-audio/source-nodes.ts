import { around, aroundConstructor, aroundSetter } from "../../../../platform/patch.ts";
import type { ContextClock } from "./context-clock.ts";
import type { Contexts } from "./contexts.ts";
import type { Params } from "./params.ts";
import { Playhead } from "./playhead.ts";
import type { Speaker } from "./speaker.ts";

// Saved as the runtime loads, before they are patched.
const { start: startSource, stop: stopSource } = (globalThis.AudioScheduledSourceNode?.prototype ??
  {}) as AudioScheduledSourceNode;
const { start: startBuffer } = (globalThis.AudioBufferSourceNode?.prototype ??
  {}) as AudioBufferSourceNode;

/** While a source's rate glides, its end is worked out again this often, in seconds. */
const GLIDE_STEP_S = 1 / 200;

const SOURCES = {
  AudioBufferSourceNode: "createBufferSource",
  ConstantSourceNode: "createConstantSource",
  OscillatorNode: "createOscillator",
};

interface Parts {
  contexts: Contexts;
  params: Params;
  repeatable: boolean;
  speaker: Speaker | undefined;
  onStart(node: AudioScheduledSourceNode): void;
}

interface Voice {
  clock: ContextClock;
  playhead: Playhead;
  startTime: number;
  stopTime: number;
  ended: boolean;
  cancelEnd?(): void;
  /** Whether the browser has been told to play it, for a person. */
  isPlayedAloud?: boolean;
  cancelPlayAloud?(): void;
}

/**
 * Tells when each oscillator and buffer source starts. On a repeatable clock the browser starts them
 * only for a person to hear, so this also sends their `ended` events.
 */
export function watchSourceNodes({ contexts, params, repeatable, speaker, onStart }: Parts): void {
  const voices = new WeakMap<object, Voice>();

  function planEnd(node: AudioScheduledSourceNode): void {
    const voice = voices.get(node);
    if (!repeatable || !voice || voice.ended) return;
    const { clock, playhead, startTime, stopTime } = voice;
    let [end, nextLook] = [stopTime, Infinity];
    if (node instanceof AudioBufferSourceNode && node.buffer) {
      const { buffer, playbackRate, detune, loop, loopStart, loopEnd } = node;
      const rate = params.valueOf(playbackRate) * 2 ** (params.valueOf(detune) / 1200);
      const settings = { length: buffer.duration, rate, loop, loopStart, loopEnd };
      end = Math.min(end, playhead.update(clock.now(), settings));
      if (!params.isSteady(playbackRate) || !params.isSteady(detune))
        nextLook = Math.max(clock.now() + GLIDE_STEP_S, startTime);
    }
    const finish = (): void => {
      voice.ended = true;
      voice.cancelPlayAloud?.();
      // It has ended in frames that were stepped, during which the browser played none of it.
      if (voice.isPlayedAloud && !speaker?.plays(node.context)) stopSource.call(node);
      node.dispatchEvent(new Event("ended"));
    };
    voice.cancelEnd?.();
    if (nextLook < end) voice.cancelEnd = clock.at(nextLook, () => planEnd(node));
    else if (end < Infinity) voice.cancelEnd = clock.at(end, finish);
  }

  /** Has the browser play what is left of it. */
  function playAloud(node: AudioScheduledSourceNode, voice: Voice, speaker: Speaker): void {
    const when = speaker.realTime(node.context, voice.startTime);
    if (!(node instanceof AudioBufferSourceNode)) startSource.call(node, when);
    else startBuffer.call(node, when, ...(voice.playhead.restAt(voice.clock.now()) as [number]));
    voice.isPlayedAloud = true;
    scheduleStop(node, voice);
  }

  function scheduleStop(node: AudioScheduledSourceNode, { isPlayedAloud, stopTime }: Voice): void {
    if (isPlayedAloud && stopTime < Infinity && speaker?.plays(node.context))
      stopSource.call(node, speaker.realTime(node.context, stopTime));
  }

  function start(call: () => unknown, node: AudioScheduledSourceNode, given: unknown[]): void {
    const clock = contexts.clockOf(node.context);
    const times = toTimes(given);
    // The browser words the errors for bad times.
    if (!repeatable || !clock || !times) call();
    if (!clock || !times) return;
    if (voices.has(node)) {
      const owner = node instanceof AudioBufferSourceNode ? "Buffer" : "Scheduled";
      const message = `Failed to execute 'start' on 'Audio${owner}SourceNode': cannot call start more than once.`;
      throw new DOMException(message, "InvalidStateError");
    }
    const [when = 0, offset, duration] = times;
    const startTime = Math.max(when, clock.now());
    const playhead = new Playhead(startTime, offset, duration);
    const voice: Voice = { clock, playhead, startTime, stopTime: Infinity, ended: false };
    voices.set(node, voice);
    if (clock.hasReached(startTime)) onStart(node);
    else clock.at(startTime, () => voice.stopTime > startTime && onStart(node));
    if (node instanceof AudioBufferSourceNode)
      for (const param of [node.playbackRate, node.detune])
        params.onChange(param, () => planEnd(node));
    planEnd(node);
    voice.cancelPlayAloud = speaker?.whenPlaying(node.context, () =>
      playAloud(node, voice, speaker),
    );
  }

  if (speaker) hideRealEndings(contexts);
  for (const { prototype } of [AudioScheduledSourceNode, AudioBufferSourceNode])
    around(prototype, "start", start);
  around<AudioScheduledSourceNode>(
    AudioScheduledSourceNode.prototype,
    "stop",
    (call, node, given) => {
      const [voice, times] = [voices.get(node), toTimes(given.slice(0, 1))];
      // The browser would only say that it has not been started.
      if (voice && Number(given[0]) < 0) {
        const problem = `The stop time provided (${given[0]}) is less than the minimum bound (0).`;
        throw new RangeError(`Failed to execute 'stop' on 'AudioScheduledSourceNode': ${problem}`);
      }
      if (!repeatable || !voice || !times) call();
      if (!voice || !times) return;
      voice.stopTime = Math.max(times[0] ?? 0, voice.clock.now());
      scheduleStop(node, voice);
      planEnd(node);
    },
  );
  for (const name of ["buffer", "loop", "loopStart", "loopEnd"]) {
    aroundSetter<AudioBufferSourceNode>(AudioBufferSourceNode.prototype, name, (set, node) => {
      set();
      planEnd(node);
    });
  }
}

/** The browser's `ended` comes on real time. Only a node's first listener can stop it. */
function hideRealEndings(contexts: Contexts): void {
  const stop = (event: Event): void => {
    if (event.isTrusted) event.stopImmediatePropagation();
  };
  const make = (create: () => unknown): AudioNode => {
    const node = create() as AudioNode;
    if (contexts.clockOf(node.context)) node.addEventListener("ended", stop);
    return node;
  };
  for (const [name, method] of Object.entries(SOURCES)) {
    aroundConstructor(name, make);
    around(BaseAudioContext.prototype, method, make);
  }
}

/** Undefined if one is no time that the browser takes. */
function toTimes(given: unknown[]): (number | undefined)[] | undefined {
  const times = given.slice(0, 3).map((time) => (time === undefined ? time : Number(time)));
  return times.every((time = 0) => time >= 0 && time < Infinity) ? times : undefined;
}
