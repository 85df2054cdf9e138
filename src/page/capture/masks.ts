import { blankCanvas, toImageSource } from "../../common/image-source.ts";
import { placedIn, relativeTo } from "../../common/rect.ts";
import type { Pixels, Rect } from "../../protocol/image.ts";
import { SourceImage } from "./source-image.ts";

/** The colour of Playwright's own masks. */
const MASK_COLOUR = "#ff00ff";

/** The image with `areas`, in fractions of the canvas, painted over. */
export function masked(image: SourceImage, areas: readonly Rect[]): SourceImage {
  const paint = async (): Promise<Pixels> => {
    const source = await toImageSource(await image.pixels());
    const whole = { x: 0, y: 0, width: source.width, height: source.height };
    const context = blankCanvas(whole.width, whole.height);
    context.drawImage(source, 0, 0);
    context.fillStyle = MASK_COLOUR;
    for (const area of areas) {
      const { x, y, width, height } = placedIn(relativeTo(area, image.covers), whole);
      context.fillRect(Math.round(x), Math.round(y), Math.round(width), Math.round(height));
    }
    return { kind: "bitmap", bitmap: context.canvas.transferToImageBitmap() };
  };
  return new SourceImage(paint, image.covers);
}
