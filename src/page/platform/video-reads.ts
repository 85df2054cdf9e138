/** A draw or an upload of a video that waits in a queue of deferred calls. */
export interface DeferredRead {
  queue: { dropDead(): void };
  /** Runs the queue's calls up to this one, and this one. */
  make(): void;
}

interface VideoReads {
  /**
   * Undefined if the read cannot wait, because the video is not on game time. Otherwise the clock will
   * show the right picture before it calls `make`, and the result must be called when the read leaves
   * the queue.
   */
  defer?(video: HTMLVideoElement, read: DeferredRead): ((wasMade: boolean) => void) | undefined;
  /** True only if the video certainly has no alpha, so that a draw of it hides what lies below. */
  isOpaque?(video: HTMLVideoElement): boolean;
}

/** Where deferred drawing meets the clock's videos. The clock fills it in. */
export const videoReads: VideoReads = {};
