/** A queued call refers to images, gradients, paths and fonts. It runs before any of them changes. */
import { FILTER } from "../../platform/canvas2d/state.ts";
import { around, aroundSetter } from "../../platform/patch.ts";
import { videoReads } from "../../platform/video-reads.ts";
import { flushAll, Queue, type Target, targets, videoCalls } from "./queue.ts";

let held = new WeakSet<object>();
let holdsBitmap = false;

/** Notes that a queued call uses the value as it is now. */
export function hold(value: unknown): void {
  if (typeof value === "object" && value) held.add(value);
}

function release(): void {
  held = new WeakSet();
  holdsBitmap = false;
  flushAll("a change to an image, gradient or path");
}

export function flushBeforeSourcesChange(): void {
  const beforeChange = (call: () => unknown, self: object): unknown => {
    if (held.has(self)) release();
    return call();
  };
  const changers: [object, string[]][] = [
    [CanvasGradient.prototype, ["addColorStop"]],
    [CanvasPattern.prototype, ["setTransform"]],
    [Path2D.prototype, Object.keys(Path2D.prototype)],
    [ImageBitmap.prototype, ["close"]],
    [Element.prototype, ["setAttribute", "removeAttribute"]],
  ];
  for (const [owner, names] of changers)
    for (const name of names) around(owner, name, beforeChange);
  for (const name of ["src", "srcset", "sizes", "crossOrigin", "width", "height"])
    aroundSetter(HTMLImageElement.prototype, name, beforeChange);

  // These may take a bitmap away.
  const beforeTransfer = (call: () => unknown, _: unknown, given: unknown[]): unknown => {
    if (holdsBitmap && given.length > 1) release();
    return call();
  };
  for (const owner of [Worker.prototype, MessagePort.prototype])
    around(owner, "postMessage", beforeTransfer);
  around(globalThis, "structuredClone", beforeTransfer);
  around(ImageBitmapRenderingContext.prototype, "transferFromImageBitmap", (call, _, [bitmap]) =>
    beforeChange(call, bitmap as object),
  );

  for (const name of ["add", "delete", "clear"]) {
    around(Object.getPrototypeOf(document.fonts), name, (call) => {
      flushAll("a font");
      return call();
    });
  }
  document.fonts.addEventListener("loading", () => flushAll("a font"));
}

/** Whether a draw of this source can wait. If so, the source is held. */
export function holdImage(target: Target, parameters: unknown[]): boolean {
  const source = parameters[0] as object;
  if (held.has(source) && target.images.has(source)) return true;
  if (source instanceof HTMLVideoElement) return holdVideo(target, source, parameters);
  const canvas = targets.get(source);
  if (canvas) {
    if (canvas.mirror.width === 0 || canvas.mirror.height === 0) return false;
    Queue.link(target, canvas);
    return target.queue?.isCrowded === false;
  }
  const isBitmap = source instanceof ImageBitmap && source.width > 0;
  // A WebGL canvas or an image with several candidates changes without our hearing of it.
  if (!isBitmap && !isLoaded(source)) return false;
  if (!target.images.has(source)) {
    target.images.add(source);
    return false;
  }
  holdsBitmap ||= isBitmap;
  held.add(source);
  return true;
}

/** The clock seeks the video back to this picture if the draw turns out to be live. */
function holdVideo(target: Target, video: HTMLVideoElement, parameters: unknown[]): boolean {
  const make = (): void => target.queue?.runThrough(parameters);
  const leave = videoReads.defer?.(video, { queue: target, make });
  if (leave) videoCalls.set(parameters, leave);
  return leave !== undefined;
}

function isLoaded(image: object): boolean {
  if (!(image instanceof HTMLImageElement) || !image.complete) return false;
  return image.naturalWidth > 0 && !image.srcset && image.parentElement?.localName !== "picture";
}

/** A filter may refer to an element of the page. */
export function hasLinkedFilter({ mirror }: Target): boolean {
  const filter = mirror.state.values[FILTER];
  return filter !== undefined && (typeof filter !== "string" || filter.includes("url("));
}
