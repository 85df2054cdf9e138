import { rest } from "../../../rest.ts";
import { native } from "../elements/native.ts";

const { requestVideoFrameCallback, cancelVideoFrameCallback } = HTMLVideoElement.prototype;
/** Containers round a picture's time to the millisecond, which can put it just after the true one. */
const ROUNDING_S = 0.001;
/** How often to call `rest` while the picture is on its way: at most, and after the video's frame callback. */
const RESTS = { most: 250, afterCallback: 3 };

/** A decoded picture: its pixel format, and the time that it covers, in seconds. */
interface Span {
  format: string | null;
  start: number;
  end: number;
}

/**
 * Seeks, and resolves when a read of the video gives the new picture. `seeked` is not enough, since
 * the picture comes by way of another thread, and on a busy machine can be later than the event.
 */
export async function seek(
  video: HTMLVideoElement,
  moment: number,
  seeked: Promise<void>,
): Promise<void> {
  // At the very end the browser would loop, or show nothing.
  const target = Math.min(moment + ROUNDING_S, video.duration - ROUNDING_S);
  const before = spanOf(video);
  const hasArrived = (span: Span | undefined): boolean =>
    span !== undefined &&
    (span.start !== before?.start || (span.start <= target && target < span.end - ROUNDING_S));
  let restsLeft = RESTS.most;
  const request = requestVideoFrameCallback?.call(video, () => {
    restsLeft = Math.min(restsLeft, RESTS.afterCallback);
  });
  native.set(video, "currentTime", target);
  await seeked;
  while (!hasArrived(spanOf(video)) && restsLeft-- > 0) await rest();
  cancelVideoFrameCallback?.call(video, request);
}

/** Undefined if the browser does not tell, as for a video of another origin. */
export function spanOf(video: HTMLVideoElement): Span | undefined {
  try {
    const frame = new VideoFrame(video);
    const { timestamp, duration, format } = frame;
    frame.close();
    return { format, start: timestamp / 1e6, end: (timestamp + (duration ?? 0)) / 1e6 };
  } catch {
    return undefined;
  }
}
