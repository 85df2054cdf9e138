import { fromUint8Array, toUint8Array } from "js-base64";
import {
  type EncodedImage,
  type EncodeOrder,
  isWhole,
  type Pixels,
  type Size,
} from "../protocol/image.ts";
import { blankCanvas, type ImageSource, toImageSource } from "../protocol/image-source.ts";

export async function encodePng(pixels: Pixels, order: EncodeOrder): Promise<EncodedImage> {
  if (pixels.kind === "png" && fits(pngSize(pixels.base64), order)) {
    const { base64 } = pixels;
    const padding = base64.slice(-2).split("=").length - 1;
    return { base64, bytes: (base64.length / 4) * 3 - padding };
  }
  const source = await toImageSource(pixels);
  const canvas =
    source instanceof OffscreenCanvas && fits(source, order) ? source : redraw(source, order);
  if (source instanceof ImageBitmap) source.close();
  const png = new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
  return { base64: fromUint8Array(png), bytes: png.length };
}

function fits(source: Size, order: EncodeOrder): boolean {
  return isWhole(order.crop) && source.width === order.width && source.height === order.height;
}

function pngSize(base64: string): Size {
  const png = toUint8Array(base64.slice(0, 32));
  const header = new DataView(png.buffer, png.byteOffset);
  return { width: header.getUint32(16), height: header.getUint32(20) };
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
