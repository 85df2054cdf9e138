import { afterGetter, around, aroundConstructor, aroundSetter } from "../../platform/patch.ts";
import { shortUrl } from "../load-name.ts";
import type { Loads } from "../loads.ts";
import type { SourceHost } from "../source.ts";

/** Sound and video play on real time. Time stands still only until they can play. */
export function media(host: SourceHost): void {
  holdUntilPlayable(host.loads);
  reportElements(host);
  reportWebAudio(host);
}

function reportElements({ uncontrolled, roots }: SourceHost): void {
  function report(element: unknown): void {
    if (!(element instanceof HTMLMediaElement)) return;
    const url = element.currentSrc || element.src;
    const what = /^(https?|file):/.test(url) ? shortUrl(url) : `an element <${element.localName}>`;
    uncontrolled(element.localName, `${what} plays on real time`);
  }
  const { prototype } = HTMLMediaElement;
  around(prototype, "play", (call, element) => {
    report(element);
    return call();
  });
  // The event of `autoplay` leaves neither a shadow root nor an element that is not in the page.
  const listen = (target: EventTarget): void =>
    target.addEventListener("play", (event) => report(event.target), { capture: true });
  listen(window);
  roots.attached.on(listen);
  aroundSetter<HTMLMediaElement>(prototype, "autoplay", (set, element) => {
    set();
    listen(element);
  });
}

function reportWebAudio({ uncontrolled }: SourceHost): void {
  const report = (context: BaseAudioContext): void => {
    if (context instanceof AudioContext) uncontrolled("audio", "Web Audio plays on real time");
  };
  for (const nodes of [globalThis.AudioScheduledSourceNode, globalThis.AudioBufferSourceNode]) {
    around<AudioNode>(nodes?.prototype, "start", (call, node) => {
      call();
      report(node.context);
    });
  }
  // A rhythm game can keep time by a context that plays nothing.
  afterGetter<BaseAudioContext, number>(
    globalThis.BaseAudioContext?.prototype,
    "currentTime",
    (time, context) => {
      if (time > 0) report(context);
      return time;
    },
  );
}

function holdUntilPlayable(loads: Loads): void {
  const loading = new WeakMap<HTMLMediaElement, () => void>();
  /** The URLs of media sources, which the game feeds itself and may need time to pass for. */
  const fedByGame = new Set<unknown>();
  around(URL, "createObjectURL", (call, _, [source]) => {
    const url = call();
    if (!(source instanceof Blob)) fedByGame.add(url);
    return url;
  });

  function watch(element: HTMLMediaElement): void {
    loading.get(element)?.();
    if (element.srcObject || element.preload === "none") return;
    // The error of any source but the last only moves the browser on to the next.
    const source = element.src ? element : [...element.querySelectorAll("source")].at(-1);
    if (!source?.src || fedByGame.has(source.src)) return;
    const release = loads.hold([`<${element.localName}>`, source.src]);
    loading.set(element, release);
    element.addEventListener("canplaythrough", release, { once: true });
    source.addEventListener("error", release, { once: true });
  }
  // The browser, too, looks at the element only once the script has set it up.
  const watchSoon = (element: HTMLMediaElement): void => queueMicrotask(() => watch(element));
  const startsLoad = (call: () => unknown, element: HTMLMediaElement): void => {
    call();
    watchSoon(element);
  };

  aroundSetter(HTMLMediaElement.prototype, "src", startsLoad);
  around(HTMLMediaElement.prototype, "load", startsLoad);
  around(Element.prototype, "setAttribute", (call, element, [name]) =>
    name === "src" && element instanceof HTMLMediaElement ? startsLoad(call, element) : call(),
  );
  aroundConstructor<HTMLAudioElement>("Audio", (construct) => {
    const audio = construct();
    watchSoon(audio);
    return audio;
  });
}
