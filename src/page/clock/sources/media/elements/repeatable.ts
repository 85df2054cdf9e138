import { afterGetter, around, aroundSetter } from "../../../../platform/patch.ts";
import type { SourceHost } from "../../../source.ts";
import type { Live } from "../live.ts";
import { videoFrameCallbacks } from "../video/frame-callbacks.ts";
import type { Pictures } from "../video/pictures.ts";
import { Copies } from "./copies.ts";
import type { ElementFinder } from "./finder.ts";
import { Player } from "./player.ts";

const NAMED_FAILURES = 5;

/** The element's `Player`, unless it is left to the browser. */
type PlayerOf = (element: HTMLMediaElement) => Player | undefined;

/** Gives each element a `Player`, and routes the game's calls to it. Returns the source's warnings. */
export function playOnGameTime(
  host: SourceHost,
  finder: ElementFinder,
  pictures: Pictures,
  live: Live | undefined,
): () => string[] {
  const failures = new Set<string>();
  // The download must end before the element's own load is given up.
  const copies = new Copies(host.loads.timeoutMs / 2);
  const players = new WeakMap<HTMLMediaElement, Player>();
  const playerOf: PlayerOf = (element) => {
    const player = players.get(element);
    return player?.isLive ? undefined : player;
  };
  const isStream = watchStreams();
  // The browser, too, looks at the element only once the script has set it up.
  const holdSoon = (element: HTMLMediaElement, wanted = false): void =>
    queueMicrotask(() => playerOf(element)?.loader.holdTime(wanted));

  finder.found.on((element) => {
    const player = new Player(element, { host, copies, pictures, failures, live });
    players.set(element, player);
    player.isLive = isStream(element);
    if (!player.isLive) player.loader.catchUp();
    holdSoon(element);
    new MutationObserver(() => holdSoon(element)).observe(element, { childList: true });
  });
  finder.heard.on(({ element, event }) => {
    const player = players.get(element);
    if (player && event.type === "loadstart" && isStream(element)) player.reset(true);
    if (event.isTrusted && !player?.hear(event)) event.stopImmediatePropagation();
  });
  onNewLoad((element, begin, wanted) => {
    const player = players.get(finder.add(element));
    player?.dropPicture();
    begin();
    player?.reset(isStream(element));
    holdSoon(element, wanted);
  });
  routeCalls(playerOf);
  around<HTMLMediaElement>(HTMLMediaElement.prototype, "play", (call, element) => {
    const player = players.get(element);
    if (player && !player.isLive) return player.play();
    player?.reportLive();
    return call();
  });
  videoFrameCallbacks(host.frames, pictures, (video) => !playerOf(video));
  watchPage(host, finder, playerOf);
  return () => [...failures].slice(-NAMED_FAILURES).map((what) => `${what} failed to load.`);
}

/** Returns a test for an element that a camera or the game's own code feeds. */
function watchStreams(): (element: HTMLMediaElement) => boolean {
  const mediaSources = new Set<unknown>();
  around(URL, "createObjectURL", (call, _, [source]) => {
    const url = call();
    if (!(source instanceof Blob)) mediaSources.add(url);
    return url;
  });
  return ({ srcObject, src, currentSrc }) =>
    Boolean(srcObject) || mediaSources.has(src || currentSrc);
}

/** The listener must call `begin`. `wanted` is true for a load that ignores `preload`. */
function onNewLoad(
  listener: (element: HTMLMediaElement, begin: () => unknown, wanted: boolean) => void,
): void {
  const { prototype } = HTMLMediaElement;
  for (const name of ["src", "srcObject"])
    aroundSetter<HTMLMediaElement>(prototype, name, (set, element) =>
      listener(element, set, false),
    );
  around<HTMLMediaElement>(prototype, "load", (call, element) => listener(element, call, true));
  around(Element.prototype, "setAttribute", (call, element, [name]) =>
    name === "src" && element instanceof HTMLMediaElement ? listener(element, call, false) : call(),
  );
}

function routeCalls(playerOf: PlayerOf): void {
  const { prototype } = HTMLMediaElement;
  const read = (name: string, get: (player: Player) => unknown): void =>
    afterGetter<HTMLMediaElement, unknown>(prototype, name, (value, element) => {
      const player = playerOf(element);
      return (player && get(player)) ?? value;
    });
  read("currentTime", ({ playback }) => playback.position);
  for (const name of ["paused", "ended", "seeking"] as const)
    read(name, ({ playback }) => playback[name]);
  // The browser's own drops during our seeks.
  read("readyState", ({ loader }) =>
    loader.state === "ready" ? prototype.HAVE_ENOUGH_DATA : null,
  );

  around<HTMLMediaElement>(prototype, "pause", (call, element) => {
    const player = playerOf(element);
    call();
    if (!player) return;
    player.mayAutoplay = false;
    player.playback.pause();
  });
  aroundSetter<HTMLMediaElement>(prototype, "currentTime", (set, element, value) => {
    const player = playerOf(element);
    // The browser words the error for a bad time.
    if (player && Number.isFinite(Number(value))) player.playback.seek(Number(value));
    else set();
  });
  const events = {
    playbackRate: "ratechange",
    defaultPlaybackRate: "ratechange",
    volume: "volumechange",
    muted: "volumechange",
  };
  for (const [name, type] of Object.entries(events)) {
    aroundSetter<HTMLMediaElement>(prototype, name, (set, element) => {
      const [player, before] = [playerOf(element), Reflect.get(element, name)];
      set();
      if (before === Reflect.get(element, name)) return;
      if (name === "playbackRate") player?.playback.moveOn();
      player?.send(type);
    });
  }
}

/** Markup can add an element, and one that leaves the page is paused. */
function watchPage({ roots }: SourceHost, finder: ElementFinder, playerOf: PlayerOf): void {
  const mediaIn = (nodes: NodeList): HTMLMediaElement[] =>
    [...nodes].flatMap((node) => {
      if (node instanceof HTMLMediaElement) return node;
      const hasChildren = node instanceof Element && node.firstElementChild;
      return hasChildren ? [...node.querySelectorAll<HTMLMediaElement>("audio, video")] : [];
    });
  const observer = new MutationObserver((records) => {
    for (const { addedNodes, removedNodes } of records) {
      for (const element of mediaIn(addedNodes)) finder.add(element);
      for (const element of mediaIn(removedNodes))
        if (!element.isConnected) playerOf(element)?.playback.pause();
    }
  });
  const observe = (tree: Node): void => observer.observe(tree, { childList: true, subtree: true });
  observe(document);
  roots.attached.on(observe);
}
