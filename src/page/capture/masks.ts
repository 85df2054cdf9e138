import { blankCanvas, toImageSource } from "../../common/image-source.ts";
import type { Pixels, Rect } from "../../protocol/image.ts";
import { placedIn, relativeTo } from "./framing.ts";
import { Picture } from "./picture.ts";

/** The colour of Playwright's own masks. */
const MASK_COLOUR = "#ff00ff";

/** The picture with `areas`, in fractions of the canvas, painted over. */
export function masked(picture: Picture, areas: readonly Rect[]): Picture {
  const paint = async (): Promise<Pixels> => {
    const source = await toImageSource(await picture.pixels());
    const whole = { x: 0, y: 0, width: source.width, height: source.height };
    const context = blankCanvas(whole.width, whole.height);
    context.drawImage(source, 0, 0);
    context.fillStyle = MASK_COLOUR;
    for (const area of areas) {
      const { x, y, width, height } = placedIn(relativeTo(area, picture.covers), whole);
      context.fillRect(Math.round(x), Math.round(y), Math.round(width), Math.round(height));
    }
    return { kind: "bitmap", bitmap: context.canvas.transferToImageBitmap() };
  };
  return new Picture(paint, picture.covers);
}
