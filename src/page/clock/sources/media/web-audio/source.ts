import { around, aroundConstructor } from "../../../../platform/patch.ts";
import type { SourceHooks, SourceHost } from "../../../source.ts";
import type { Live } from "../live.ts";
import type { SoundLog } from "../sound-log.ts";
import type { SoundNames } from "../sound-names.ts";
import { Contexts } from "./contexts.ts";
import { Params } from "./params.ts";
import { Routing } from "./routing.ts";
import { watchSourceNodes } from "./source-nodes.ts";
import { Speaker } from "./speaker.ts";

/** Libraries play buffers of up to this many samples to unlock audio, or to test the browser. */
const BLANK_SAMPLES = 128;
/** What each of an analyser's reads gives for silence. */
const SILENCE = {
  getByteFrequencyData: 0,
  getByteTimeDomainData: 128,
  getFloatFrequencyData: -Infinity,
  getFloatTimeDomainData: 0,
};

export function webAudio(
  host: SourceHost,
  log: SoundLog,
  names: SoundNames,
  live?: Live,
): SourceHooks {
  if (!globalThis.AudioContext) return {};
  const { repeatable } = host;
  const speaker = live && new Speaker(live);
  const contexts = new Contexts(host, speaker);
  const params = new Params(contexts, repeatable, speaker);
  const routing = new Routing(params);
  function onStart(node: AudioScheduledSourceNode): void {
    const buffer = node instanceof AudioBufferSourceNode ? node.buffer : null;
    const isAudible = buffer ? buffer.length > BLANK_SAMPLES : node instanceof OscillatorNode;
    if (isAudible && !routing.modulates(node))
      log.add(buffer && names.ofBuffer(buffer), () => routing.volumeOf(node));
  }
  watchSourceNodes({ contexts, params, repeatable, speaker, onStart });
  reportWhatNeedsSamples(host, contexts, log);
  return repeatable ? {} : { setSpeed: (speed) => contexts.setStill(speed === 0) };
}

/** Only when sounds start and end is worked out on game time. Their samples are never made. */
function reportWhatNeedsSamples(host: SourceHost, contexts: Contexts, log: SoundLog): void {
  const mixes = (what: string, node: AudioNode): AudioNode => {
    if (!contexts.clockOf(node.context)) return node;
    log.mixer ??= what;
    host.uncontrolled("audio", `${what} runs on real time`);
    if (host.repeatable) contexts.letRun(node.context);
    return node;
  };
  aroundConstructor<AudioNode>("AudioWorkletNode", (make) => mixes("an AudioWorklet", make()));
  around(BaseAudioContext.prototype, "createScriptProcessor", (make) =>
    mixes("a ScriptProcessorNode", make() as AudioNode),
  );
  const stream = (make: () => unknown): AudioNode => mixes("a MediaStream", make() as AudioNode);
  aroundConstructor("MediaStreamAudioSourceNode", stream);
  around(AudioContext.prototype, "createMediaStreamSource", stream);
  if (!host.repeatable) return;
  for (const [name, silence] of Object.entries(SILENCE)) {
    around<AnalyserNode>(AnalyserNode.prototype, name, (call, analyser, [array]) => {
      call();
      if (!contexts.clockOf(analyser.context)) return;
      // What the browser plays for a person would not be there in a replay.
      const length = name.includes("Frequency") ? analyser.frequencyBinCount : analyser.fftSize;
      if (!log.mixer) (array as Float32Array).fill(silence, 0, length);
      host.uncontrolled("audio", "an AnalyserNode hears none of the sounds on game time");
    });
  }
}
