import { describeUrl } from "../../../load-name.ts";
import type { SourceHost } from "../../../source.ts";
import { reserveDelivery } from "../deliver.ts";
import type { Live } from "../live.ts";
import type { Picture } from "../video/picture.ts";
import type { Pictures } from "../video/pictures.ts";
import type { Copies } from "./copies.ts";
import { LivePlay } from "./live-play.ts";
import { Loader } from "./loader.ts";
import { native } from "./native.ts";
import { Playback } from "./playback.ts";

/** The browser's own events of these kinds come from our seeks, or at a moment of real time. */
const SENT_BY_US =
  /^(play|playing|pause|ended|seeking|seeked|timeupdate|waiting|ratechange|volumechange)$/;

/** The browser can send these before it has decoded a picture, so they wait for our first seek. */
const HAS_PICTURE = /^(loadeddata|canplay|canplaythrough)$/;

export interface PlayerParts {
  host: SourceHost;
  copies: Copies;
  pictures: Pictures;
  live: Live | undefined;
  /** The URLs that could not be loaded. */
  failures: Set<string>;
}

/**
 * One element on a repeatable clock. The browser loads its file and plays it only for a person: `Playback` says
 * where it is, and a video's `Picture` is sought to there when someone looks.
 */
export class Player {
  readonly playback: Playback;
  readonly loader: Loader;
  /** A stream is left to the browser, on real time. */
  isLive = false;
  /** `autoplay` starts an element once for each load, unless the game has played or paused it. */
  mayAutoplay = true;
  readonly #element: HTMLMediaElement;
  readonly #parts: PlayerParts;
  /** Set for a video that has loaded. */
  #picture: Picture | undefined;
  #withheld: string[] = [];

  constructor(element: HTMLMediaElement, parts: PlayerParts) {
    const { host, copies } = parts;
    this.#element = element;
    this.#parts = parts;
    this.playback = new Playback({
      time: host.time,
      timers: host.timers,
      element,
      dispatch: (type) => element.dispatchEvent(new Event(type)),
      moves: () => {
        if (this.#picture) parts.pictures.started(this.#picture);
        livePlay?.follow(() => this.#picture);
      },
      later: (tell, moment) => {
        const deliver = reserveDelivery(host);
        if (moment === undefined || !this.#picture) deliver(tell);
        else void parts.pictures.present(this.#picture, moment).then(() => deliver(tell));
      },
    });
    const livePlay = parts.live && new LivePlay(element, this.playback, parts.live);
    this.loader = new Loader(element, host.loads, copies, {
      ready: () => this.#ready(),
      failed: (url) => this.#failed(url),
      uncontrollable: () => this.#leaveToBrowser(),
    });
  }

  play(): Promise<void> {
    this.mayAutoplay = false;
    if (this.#isUnsupported())
      return Promise.reject(new DOMException(UNSUPPORTED, "NotSupportedError"));
    this.loader.holdTime(true);
    return this.playback.play();
  }

  /** A new load has begun. */
  reset(isLive: boolean): void {
    this.playback.reset();
    this.loader.reset();
    this.#withheld = [];
    this.isLive = isLive;
    this.mayAutoplay = true;
  }

  /** Call it before a new load begins. */
  dropPicture(): void {
    if (this.#picture) this.#parts.pictures.remove(this.#picture);
    this.#picture = undefined;
  }

  /** Takes one of the browser's events. True if the game may hear it. */
  hear(event: Event): boolean {
    if (this.isLive) {
      if (event.type === "play") this.reportLive();
      return true;
    }
    if (event.type === "seeked" || event.type === "error") this.#picture?.sought();
    const isEarly = this.#element instanceof HTMLVideoElement && this.loader.isLoading;
    if (isEarly && HAS_PICTURE.test(event.type)) {
      this.#withheld.push(event.type);
      this.loader.hear(event);
      return false;
    }
    return !SENT_BY_US.test(event.type) && this.loader.hear(event);
  }

  /** Sends an event in a later task. */
  send(type: string): void {
    reserveDelivery(this.#parts.host)(() => this.#element.dispatchEvent(new Event(type)));
  }

  #ready(): void {
    const { playback } = this;
    const element = this.#element;
    if (element instanceof HTMLVideoElement && element.videoWidth > 0)
      this.#picture = this.#parts.pictures.add(element, playback);
    // A URL can say where to start, as in `#t=10`.
    if (playback.position === 0) playback.moveOn(native.get(element, "currentTime"));
    playback.loaded(this.#withheld.splice(0));
    if (element.autoplay && this.mayAutoplay) playback.play().catch(() => {});
  }

  #failed(url: string): void {
    // Libraries try `data:` URLs to learn what the browser can play, and unload with an empty one.
    if (url && !url.startsWith("data:"))
      this.#parts.failures.add(`The <${this.#element.localName}> ${describeUrl(url)}`);
    if (this.#isUnsupported()) this.playback.reject("NotSupportedError", UNSUPPORTED);
  }

  /** An element whose `<source>` children have all failed has no error. It waits for another one. */
  #isUnsupported(): boolean {
    return this.loader.state === "failed" && this.#element.error !== null;
  }

  #leaveToBrowser(): void {
    const element = this.#element;
    const promises = this.playback.takePromises();
    const plays = !this.playback.paused || (element.autoplay && this.mayAutoplay);
    this.reset(true);
    if (!plays) return;
    this.reportLive();
    const playing = native.call(element, "play") as Promise<void>;
    playing.catch(() => {});
    for (const { resolve } of promises) resolve(playing);
  }

  reportLive(): void {
    const { localName, currentSrc } = this.#element;
    const what = currentSrc.startsWith("http")
      ? `${describeUrl(currentSrc)} has no known end or cannot be sought, so it`
      : `a stream in a <${localName}>`;
    this.#parts.host.uncontrolled(localName, `${what} plays on real time`);
  }
}

const UNSUPPORTED = "Failed to load because no supported source was found.";
