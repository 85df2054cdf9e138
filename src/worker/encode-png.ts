import { fromUint8Array } from "js-base64";
import { blankCanvas, type ImageSource, toImageSource } from "../common/image-source.ts";
import { fits } from "../common/rect.ts";
import type { EncodedImage, EncodeOrder, Pixels } from "../protocol/image.ts";

export async function encodePng(pixels: Pixels, order: EncodeOrder): Promise<EncodedImage> {
  const source = await toImageSource(pixels);
  const canvas =
    source instanceof OffscreenCanvas && fits(source, order) ? source : redraw(source, order);
  if (source instanceof ImageBitmap) source.close();
  const png = new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
  return { base64: fromUint8Array(png), bytes: png.length };
}

function redraw(source: ImageSource, { crop, width, height }: EncodeOrder): OffscreenCanvas {
  const context = blankCanvas(width, height);
  context.imageSmoothingQuality = "high";
  // Whole source pixels, so that a crop at its own size is a copy and not a resampling.
  const x = Math.round(crop.x * source.width);
  const y = Math.round(crop.y * source.height);
  const cropWidth = Math.max(1, Math.round(crop.width * source.width));
  const cropHeight = Math.max(1, Math.round(crop.height * source.height));
  context.drawImage(source, x, y, cropWidth, cropHeight, 0, 0, width, height);
  return context.canvas;
}
