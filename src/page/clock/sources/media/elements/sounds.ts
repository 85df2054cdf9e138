import { around, aroundSetter } from "../../../../platform/patch.ts";
import type { SoundLog } from "../sound-log.ts";
import type { SoundNames } from "../sound-names.ts";
import type { ElementFinder } from "./finder.ts";

/** Logs each time that an element starts to sound. It looks at elements as the game does. */
export function logElementSounds(finder: ElementFinder, log: SoundLog, names: SoundNames): void {
  const logged = new WeakSet<HTMLMediaElement>();
  /** `currentTime = 0` and then `play()` is how a game sounds an effect again before it has ended. */
  const rewound = new WeakSet<HTMLMediaElement>();

  function noteStart(element: HTMLMediaElement): void {
    if (logged.has(element) || element.paused || element.readyState < element.HAVE_FUTURE_DATA)
      return;
    logged.add(element);
    if (element instanceof HTMLVideoElement && element.muted) return;
    log.add(names.ofUrl(element.currentSrc), () => (element.muted ? 0 : element.volume));
  }

  around<HTMLMediaElement>(HTMLMediaElement.prototype, "play", (call, element) => {
    if (rewound.delete(element) || element.paused) logged.delete(element);
    const playing = call();
    noteStart(element);
    return playing;
  });
  aroundSetter<HTMLMediaElement>(HTMLMediaElement.prototype, "currentTime", (set, element) => {
    set();
    rewound.add(element);
  });
  finder.heard.on(({ element, event: { type } }) => {
    if (type === "playing") noteStart(element);
    if (type === "emptied") logged.delete(element);
    const name = type === "loadedmetadata" && names.ofUrl(element.currentSrc);
    if (name) log.loaded.add(name);
  });
}
