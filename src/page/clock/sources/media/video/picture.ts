import { canReadPixels } from "../../../../../common/image-source.ts";
import { native } from "../elements/native.ts";
import { seek, spanOf } from "./seek.ts";

/** Until we know how the game reads a video, each frame gets a seek: at its start, and after its first draw. */
const TRIAL_FRAMES = 20;
/** So do this many frames after a read that needs the pixels at once, as an engine's does to set up a shader. */
const FRAMES_AFTER_SYNC_READ = 120;
const OPAQUE_FORMATS = /^(I4\d\d(P\d+)?|NV12|RGBX|BGRX)$/;

/** What one video shows. The browser's element stays paused, and is sought from picture to picture. */
export class Picture {
  readonly video: HTMLVideoElement;
  readonly playback: { position: number; moving: boolean };
  /** The moment that the game should see. Like a browser's, it changes once a frame. */
  wanted: number;
  /** The moment that the element has decoded. Undefined before and during a seek. */
  shown: number | undefined;
  /** How many pictures have been due. */
  count = 1;
  readonly isReadable: boolean;
  /** Known from its first seek on. */
  isOpaque: boolean | undefined;
  /** True while the browser plays it for a person. Its picture is then only about the wanted one. */
  isPlaying = false;
  #stuck = false;
  /** Every picture up to this count is sought before its frame. */
  #soughtUpTo = TRIAL_FRAMES;
  #hasReadThatWaits = false;

  constructor(video: HTMLVideoElement, playback: Picture["playback"]) {
    this.video = video;
    this.playback = playback;
    this.isReadable = canReadPixels(video);
    this.wanted = native.get(video, "currentTime");
    // A seek would take the poster away. With none, it makes sure of the first picture.
    if (video.poster && video.isConnected) this.shown = this.wanted;
  }

  get isBehind(): boolean {
    return this.shown !== this.wanted && !this.#stuck && !this.isPlaying;
  }

  get needsEveryPicture(): boolean {
    // One that is not on the page plays in order to be read, and that may come on any frame.
    return (
      this.count <= this.#soughtUpTo || !(this.#hasReadThatWaits || this.video.checkVisibility())
    );
  }

  setPlaying(isPlaying: boolean): void {
    if (isPlaying || this.isPlaying) this.shown = undefined;
    this.isPlaying = isPlaying;
  }

  noteReadThatWaits(): void {
    if (this.#hasReadThatWaits) return;
    this.#hasReadThatWaits = true;
    this.#soughtUpTo = Math.max(this.#soughtUpTo, this.count + TRIAL_FRAMES);
  }

  /** The game has needed its pixels with no time for a seek. If they were wrong, that must not recur. */
  noteReadAtOnce(wasRight: boolean): void {
    this.#soughtUpTo = Math.max(
      this.#soughtUpTo,
      wasRight ? this.count + FRAMES_AFTER_SYNC_READ : Infinity,
    );
  }

  want(moment: number): void {
    if (moment !== this.wanted) this.count++;
    this.wanted = moment;
  }

  /** False if the browser took over `timeoutMs`. It is then never waited for again. */
  async seek(moment: number, timeoutMs: number): Promise<boolean> {
    const { video } = this;
    if (moment === this.shown || this.#stuck || video.error) return true;
    this.shown = undefined;
    const seeked = new Promise<void>((resolve) => {
      const timer = setTimeout(() => {
        this.#stuck = true;
        resolve();
      }, timeoutMs);
      this.sought = () => {
        clearTimeout(timer);
        resolve();
      };
    });
    await seek(video, moment, seeked);
    this.isOpaque ??= OPAQUE_FORMATS.test(spanOf(video)?.format ?? "");
    if (!this.#stuck) this.shown = moment;
    return !this.#stuck;
  }

  /** Call it when the browser has ended a seek, in whatever way. */
  sought: () => void = () => {};
}
