import { around, aroundSetter } from "../../../protocol/around.ts";
import type { Loads } from "./loads.ts";
import { shortUrl } from "./promised.ts";

/** Loads whose events go straight to the game. They hold time, and land as they arrive. */
export function holdForEvents(loads: Loads): void {
  holdForElements(loads);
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

function holdUntil(loads: Loads, label: string, target: EventTarget, endings: string[]): void {
  const release = loads.hold(label);
  for (const type of endings) target.addEventListener(type, release, { once: true });
}

/** The page itself, and the scripts, style sheets and images that are put into it later. */
function holdForElements(loads: Loads): void {
  const seen = new WeakSet<Element>();
  const selector = 'script[src], link[rel="stylesheet"][href], img[src]:not([loading="lazy"])';
  function watch(element: Element): void {
    if (seen.has(element) || !element.matches(selector) || !willLoad(element)) return;
    seen.add(element);
    const url = element.getAttribute("src") ?? element.getAttribute("href");
    holdUntil(loads, `<${element.localName}> ${shortUrl(url)}`, element, ["load", "error"]);
  }

  const observer = new MutationObserver((records) => {
    for (const node of records.flatMap(({ addedNodes }) => [...addedNodes])) {
      if (!(node instanceof Element)) continue;
      watch(node);
      // A script that came inside markup never runs.
      for (const inner of node.querySelectorAll("link, img")) watch(inner);
    }
  });
  const observe = (): void => observer.observe(document, { childList: true, subtree: true });
  if (document.readyState === "complete") {
    observe();
    return;
  }
  holdUntil(loads, "the page's load event", window, ["load"]);
  window.addEventListener("load", observe, { once: true });
}

function willLoad(element: Element): boolean {
  if (element instanceof HTMLImageElement) return !element.complete;
  if (element instanceof HTMLLinkElement) return !element.sheet;
  const { type, noModule } = element as HTMLScriptElement;
  return !noModule && /^$|module|javascript/.test(type);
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
      holdUntil(loads, "IndexedDB", work, endings);
      return work;
    });
  }
  for (const name of ["open", "deleteDatabase"])
    hold(IDBFactory.prototype, name, ["success", "error", "blocked"]);
  hold(IDBDatabase.prototype, "transaction", ["complete", "abort"]);
}
