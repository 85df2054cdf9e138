import { forGame } from "../../../../platform/for-game.ts";
import { around } from "../../../../platform/patch.ts";
import type { Frames } from "../../../frames.ts";
import type { Picture } from "./picture.ts";
import type { Pictures } from "./pictures.ts";

/**
 * `requestVideoFrameCallback` on game time. Callbacks run at the start of each frame on which the video
 * has moved on, before `requestAnimationFrame` callbacks. The browser's own calls come only for a stream.
 */
export function videoFrameCallbacks(
  frames: Frames,
  pictures: Pictures,
  isLive: (video: HTMLVideoElement) => boolean,
): void {
  const { prototype } = HTMLVideoElement;
  const { cancelVideoFrameCallback } = prototype;
  const requests = new Map<HTMLVideoElement, Map<number, VideoFrameRequestCallback>>();
  const forget = (video: HTMLVideoElement, id: unknown): boolean => {
    const pending = requests.get(video);
    const had = pending?.delete(Number(id)) ?? false;
    if (pending?.size === 0) requests.delete(video);
    return had;
  };
  /** The count that each picture had when callbacks were last told of it. */
  const told = new WeakMap<Picture, number>();

  around<HTMLVideoElement>(prototype, "requestVideoFrameCallback", (call, video, parameters) => {
    const [callback] = parameters as VideoFrameRequestCallback[];
    if (typeof callback !== "function") return call();
    parameters[0] = (now: number, metadata: VideoFrameCallbackMetadata): void => {
      if (isLive(video) && forget(video, id)) callback(now, metadata);
    };
    const id = call() as number;
    requests.set(video, (requests.get(video) ?? new Map()).set(id, callback));
    return id;
  });
  around<HTMLVideoElement>(prototype, "cancelVideoFrameCallback", (call, video, [id]) => {
    call();
    forget(video, id);
  });

  frames.started.on(() => {
    if (requests.size === 0) return;
    for (const [video, pending] of [...requests]) {
      const picture = pictures.of(video);
      if (!picture || told.get(picture) === picture.count) continue;
      told.set(picture, picture.count);
      for (const [id, callback] of [...pending]) {
        if (!forget(video, id)) continue;
        cancelVideoFrameCallback.call(video, id);
        try {
          callback(frames.stamp, metadataOf(picture, frames.stamp));
        } catch (thrown) {
          reportError(thrown);
        }
      }
    }
  });
}

function metadataOf({ video, wanted, count }: Picture, now: number): VideoFrameCallbackMetadata {
  return forGame({
    presentationTime: now,
    expectedDisplayTime: now,
    width: video.videoWidth,
    height: video.videoHeight,
    mediaTime: wanted,
    presentedFrames: count,
  });
}
