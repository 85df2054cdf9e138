import { blankCanvas, canReadPixels, toImageSource } from "../../../common/image-source.ts";
import { type CloneContext, type Fix, isInPicture } from "./context.ts";

/** Takes what `element` shows now, if its clone could not get that by itself. */
export function pixelsOf(element: Element, context: CloneContext): Fix | undefined {
  const { layers, reader, missing } = context;
  const pixels = layers.find(({ canvas }) => canvas === element);
  if (pixels) {
    // Between frames a WebGL canvas reads as blank, so its clone gets the frame's own pixels.
    const reading = pixels.readback.read();
    reading.catch(() => {});
    return async (clone) => paint(clone, await toImageSource(await reading));
  }
  const [width = 0, height = 0] = sourceSize(element) ?? [];
  if (width * height === 0 || !isInPicture(element, context)) return undefined;
  if (element instanceof HTMLCanvasElement && reader.isCleared(element))
    missing.add("another WebGL canvas, between frames");
  const copy = blankCanvas(width, height);
  copy.drawImage(element as HTMLCanvasElement, 0, 0, width, height);
  return (clone) => {
    if (canReadPixels(copy.canvas)) paint(clone, copy.canvas);
    else missing.add(`a <${element.localName}> with another origin's pixels`);
  };
}

function sourceSize(element: Element): [number, number] | undefined {
  if (element instanceof HTMLCanvasElement) return [element.width, element.height];
  if (element instanceof HTMLVideoElement) return [element.videoWidth, element.videoHeight];
  // Its URL may have been revoked.
  const isBlob = element instanceof HTMLImageElement && element.currentSrc.startsWith("blob:");
  return isBlob ? [element.naturalWidth, element.naturalHeight] : undefined;
}

function paint(clone: HTMLElement, source: ImageBitmap | OffscreenCanvas): void {
  const canvas = clone as HTMLCanvasElement;
  [canvas.width, canvas.height] = [source.width, source.height];
  canvas.getContext("2d", { willReadFrequently: true })?.drawImage(source, 0, 0);
}
