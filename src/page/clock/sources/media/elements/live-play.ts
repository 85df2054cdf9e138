import { hasGesture, type Live } from "../live.ts";
import type { Picture } from "../video/picture.ts";
import { native } from "./native.ts";
import type { Playback } from "./playback.ts";

/** How far, in seconds, the browser may be from the game's position as it starts, and a video later on. */
const [START_SLACK_S, VIDEO_SLACK_S] = [0.1, 0.5];

/** Has the browser play one element while a person plays. The game hears none of its events. */
export class LivePlay {
  readonly #element: HTMLMediaElement;
  readonly #playback: Playback;
  readonly #live: Live;
  /** The playback's count of changes when the browser was last started. Undefined while it is stopped. */
  #startedAt: number | undefined;
  #isBlocked = false;
  #stopFollowing: (() => void) | undefined;

  constructor(element: HTMLMediaElement, playback: Playback, live: Live) {
    this.#element = element;
    this.#playback = playback;
    this.#live = live;
  }

  /** Call it when the playback begins to move. `picture` gives a video's. */
  follow(picture: () => Picture | undefined): void {
    this.#stopFollowing ??= this.#live.due.on(() => this.#update(picture()));
  }

  #update(picture: Picture | undefined): void {
    const { moving, changes } = this.#playback;
    const { speed } = this.#live;
    // At another speed a video is sought from picture to picture.
    const isWanted = moving && (picture ? speed === 1 : speed > 0);
    if (!isWanted) this.#stop();
    else if (changes !== this.#startedAt || (this.#isBlocked && hasGesture())) this.#start();
    else if (picture && !this.#isBlocked) this.#seekIfOff(VIDEO_SLACK_S);
    picture?.setPlaying(isWanted && !this.#isBlocked);
    if (moving) return;
    this.#stopFollowing?.();
    this.#stopFollowing = undefined;
  }

  #start(): void {
    this.#startedAt = this.#playback.changes;
    this.#isBlocked = false;
    this.#seekIfOff(START_SLACK_S);
    (native.call(this.#element, "play") as Promise<void>).catch(({ name }: DOMException) => {
      this.#isBlocked ||= name === "NotAllowedError";
    });
  }

  #stop(): void {
    if (this.#startedAt !== undefined) native.call(this.#element, "pause");
    this.#startedAt = undefined;
  }

  #seekIfOff(slack: number): void {
    const element = this.#element;
    const { position } = this.#playback;
    const apart = Math.abs(native.get(element, "currentTime") - position);
    const off = element.loop ? Math.min(apart, element.duration - apart) : apart;
    if (off > slack) native.set(element, "currentTime", position);
  }
}
