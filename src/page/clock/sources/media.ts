import { around, aroundSetter } from "../../platform/patch.ts";
import type { Loads } from "../loads.ts";
import { shortUrl } from "./loads/promises.ts";

/** Loads whose events go straight to the game. They hold time, and land as they arrive. */
export function holdForEvents(loads: Loads): void {
  holdForMedia(loads);
  holdForDatabases(loads);
  around(HTMLCanvasElement.prototype, "toBlob", (call, _, parameters) => {
    const [callback] = parameters;
    if (typeof callback !== "function") return call();
    parameters[0] = (blob: Blob | null): void => {
      release();
      callback(blob);
    };
    call();
    const release = loads.hold("toBlob");
  });
}

/** Sound and video play on real time, but a loading screen waits until they can. */
function holdForMedia(loads: Loads): void {
  const loading = new WeakMap<HTMLMediaElement, () => void>();
  /** The game feeds these itself, and may need time to pass for that. */
  const fed = new Set<unknown>();
  around(URL, "createObjectURL", (call, _, [source]) => {
    const url = call();
    if (!(source instanceof Blob)) fed.add(url);
    return url;
  });

  function watch(media: HTMLMediaElement): void {
    loading.get(media)?.();
    // The error of any source but the last only moves the browser on to the next.
    const source = media.src ? media : [...media.querySelectorAll("source")].at(-1);
    if (!source?.src || fed.has(source.src) || media.srcObject || media.preload === "none") return;
    const release = loads.hold(`<${media.localName}> ${shortUrl(source.src)}`);
    loading.set(media, release);
    media.addEventListener("canplaythrough", release, { once: true });
    source.addEventListener("error", release, { once: true });
  }
  // The browser, too, looks at the element only once the script has set it up.
  const watchSoon = (media: HTMLMediaElement): void => queueMicrotask(() => watch(media));
  const starts = (call: () => unknown, media: HTMLMediaElement): void => {
    call();
    watchSoon(media);
  };

  const { prototype } = HTMLMediaElement;
  aroundSetter(prototype, "src", starts);
  around(prototype, "load", starts);
  around<HTMLMediaElement>(prototype, "setAttribute", (call, media, [name]) =>
    name === "src" ? starts(call, media) : call(),
  );
  globalThis.Audio = new Proxy(Audio, {
    construct(target, parameters, subclass): HTMLAudioElement {
      const audio: HTMLAudioElement = Reflect.construct(target, parameters, subclass);
      watchSoon(audio);
      return audio;
    },
  });
}

function holdForDatabases(loads: Loads): void {
  function hold(owner: object, name: string, endings: string[]): void {
    around(owner, name, (call) => {
      const work = call() as EventTarget;
      loads.holdUntil("IndexedDB", work, endings);
      return work;
    });
  }
  for (const name of ["open", "deleteDatabase"])
    hold(IDBFactory.prototype, name, ["success", "error", "blocked"]);
  hold(IDBDatabase.prototype, "transaction", ["complete", "abort"]);
}
