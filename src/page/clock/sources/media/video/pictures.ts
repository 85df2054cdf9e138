/**
 * Shows each video's right picture, with as few seeks as can be.
 *
 * A game reads a video at once, with `drawImage` or a texture upload, but a seek takes a task or many,
 * and costs more than a hundred frames. So while frames are stepped, a read waits in the queue of
 * deferred draws with the moment that it wants. Most are dropped there as dead. Before anyone looks,
 * `catchUp` seeks for each one that is still live, and makes it.
 *
 * A read that cannot wait, as when the game looks at the pixels itself, needs the picture to be there
 * already. A video that is being read in that way is sought before every frame.
 */
import { Signal } from "../../../../../util/signal.ts";
import type { DeferredRead } from "../../../../platform/video-reads.ts";
import type { Clock } from "../../../clock.ts";
import { shortUrl } from "../../../load-name.ts";
import type { SourceHost } from "../../../source.ts";
import { Picture } from "./picture.ts";

/** A queue that grows too long makes its draws at once, so reads are not left in it for longer. */
const MOST_READS = 1000;

interface Read {
  picture: Picture;
  moment: number;
  deferred: DeferredRead;
}

export class Pictures {
  readonly added = new Signal<Picture>();
  /** Set while seeks are under way. */
  busy: Promise<void> | undefined;
  readonly #host: SourceHost;
  readonly #clock: Clock;
  readonly #byVideo = new WeakMap<object, Picture>();
  /** Those that are playing, or are behind. */
  readonly #active = new Set<Picture>();
  readonly #reads = new Set<Read>();
  #readsSinceCatchUp = 0;
  #catchingUp = false;

  constructor(host: SourceHost, clock: Clock) {
    this.#host = host;
    this.#clock = clock;
  }

  get anyActive(): boolean {
    return this.#active.size > 0;
  }

  of(video: unknown): Picture | undefined {
    return this.#byVideo.get(video as object);
  }

  add(video: HTMLVideoElement, playback: Picture["playback"]): Picture {
    const picture = new Picture(video, playback);
    this.#byVideo.set(video, picture);
    this.added.emit(picture);
    return picture;
  }

  /** Call it before the element drops its file. The reads that still wait get what it shows now. */
  remove(picture: Picture): void {
    for (const read of this.#reads) if (read.picture === picture) read.deferred.make();
    picture.sought();
    this.#byVideo.delete(picture.video);
    this.#active.delete(picture);
  }

  started(picture: Picture): void {
    this.#active.add(picture);
  }

  /** Moves each video on to this frame's picture. */
  advance(): void {
    const { fastForwards, filmedFrame, frames, stepping } = this.#clock;
    let seeks = !fastForwards || filmedFrame > frames.count || !stepping;
    for (const picture of this.#active) {
      if (picture.playback.moving) picture.want(picture.playback.position);
      else if (!picture.isBehind) this.#active.delete(picture);
      seeks ||= picture.needsEveryPicture && picture.isBehind;
    }
    if (seeks || this.#readsSinceCatchUp > MOST_READS) void this.catchUp();
  }

  /** Shows a moment that the game is about to be told of, such as the end of a seek. */
  present(picture: Picture, moment: number): Promise<void> {
    return this.#inTurn(async () => {
      await this.#makeReads();
      await this.#seek(picture, moment);
      picture.want(moment);
    });
  }

  /** A promise if a video, or a draw of one, is not yet as this frame should show it. */
  catchUp(): Promise<void> | undefined {
    const isBehind = [...this.#active].some((picture) => picture.isBehind);
    if (!isBehind) return this.busy;
    return this.#inTurn(async () => {
      await this.#makeReads();
      for (const picture of this.#active)
        if (!picture.isPlaying) await this.#seek(picture, picture.wanted);
    });
  }

  /** Seeks to the same moment again. */
  refresh(picture: Picture): Promise<void> {
    return this.#inTurn(() => {
      picture.shown = undefined;
      return this.#seek(picture, picture.wanted);
    });
  }

  /** The game has read the video, and that could not wait. */
  readAtOnce(picture: Picture, moment = picture.wanted): void {
    if (picture.isPlaying) return;
    const isRight = picture.shown === moment;
    if (this.#catchingUp && isRight) return;
    if (this.#clock.stepping || this.#clock.fixedStep.inGame) picture.noteReadAtOnce(isRight);
    if (isRight) return;
    const detail = `the game read the pixels of ${nameOf(picture)} without warning, and got an earlier picture; set fastForward to false`;
    this.#host.uncontrolled("video", detail);
  }

  /** Returns the function to call when the read has been made or dropped. */
  defer(picture: Picture, deferred: DeferredRead): (wasMade: boolean) => void {
    const read = { picture, moment: picture.wanted, deferred };
    picture.noteReadThatWaits();
    this.#reads.add(read);
    this.#readsSinceCatchUp++;
    return (wasMade) => {
      this.#reads.delete(read);
      if (wasMade) this.readAtOnce(picture, read.moment);
    };
  }

  async #makeReads(): Promise<void> {
    this.#readsSinceCatchUp = 0;
    const queues = new Set([...this.#reads].map(({ deferred }) => deferred.queue));
    for (const queue of queues) queue.dropDead();
    for (const { picture, moment, deferred } of this.#reads) {
      await this.#seek(picture, moment);
      this.#catchingUp = true;
      deferred.make();
      this.#catchingUp = false;
    }
  }

  async #seek(picture: Picture, moment: number): Promise<void> {
    if (this.of(picture.video) !== picture) return;
    if (await picture.seek(moment, this.#host.loads.timeoutMs)) return;
    this.#host.uncontrolled(
      "video",
      `a seek in ${nameOf(picture)} took too long, and was given up`,
    );
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    const busy = (this.busy ?? Promise.resolve()).then(work).finally(() => {
      if (this.busy === busy) this.busy = undefined;
    });
    this.busy = busy;
    return busy;
  }
}

function nameOf({ video }: Picture): string {
  return video.currentSrc.startsWith("http") ? shortUrl(video.currentSrc) : "a video";
}
