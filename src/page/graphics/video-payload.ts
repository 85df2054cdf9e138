import { videoReads } from "../platform/video-reads.ts";
import type { CallQueue, Payload } from "./call-queue.ts";

/**
 * The payload for a call that reads `video`, or undefined if the call cannot wait. It holds no copy:
 * queue the call with the element itself, and the clock seeks it back to this picture if need be.
 */
export function videoPayload(video: HTMLVideoElement, queue: CallQueue): Payload | undefined {
  const payload: Payload = { bytes: 0 };
  payload.release = videoReads.defer?.(video, { queue, make: () => queue.runThrough(payload) });
  return payload.release && payload;
}
