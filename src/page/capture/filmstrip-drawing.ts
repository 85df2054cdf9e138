import { blankCanvas, toImageSource } from "../../common/image-source.ts";
import { placedIn } from "../../common/rect.ts";
import type { Pixels, Rect, Size } from "../../protocol/image.ts";
import { sleep } from "../../util/sleep.ts";
import { realNow } from "../platform/natives.ts";
import type { PendingCapture } from "./pending-capture.ts";

export const CAPTION_HEIGHT = 20;
export const CELL_BORDER = 4;
/** Room for a caption, however small the frames are. */
export const LEAST_CAPTION_WIDTH = 64;

/** How long drawing may keep the game from its next frame. */
const SLICE_MS = 8;

const BACKGROUND = "#14161f";
const CAPTION = "#c9cede";
const TRIGGER = "#ffc933";

/** Draws each frame in its place under its frame number, with the trigger framed in yellow. */
export async function drawFilmstrip(
  size: Size,
  cells: readonly { capture: PendingCapture; place: Rect }[],
  trigger: PendingCapture,
): Promise<Pixels> {
  const context = blankCanvas(size.width, size.height);
  context.fillStyle = BACKGROUND;
  context.fillRect(0, 0, size.width, size.height);
  context.font = "bold 14px monospace";
  context.imageSmoothingQuality = "high";
  let sliceEnd = realNow() + SLICE_MS;
  for (const { capture, place } of cells) {
    const { x, y, width, height } = place;
    const offset = capture.frame - trigger.frame;
    const caption = `${capture.frame} ${offset === 0 ? "trigger" : `${offset > 0 ? "+" : ""}${offset}`}`;
    const captionWidth = Math.max(width, LEAST_CAPTION_WIDTH);
    if (capture === trigger) {
      context.fillStyle = TRIGGER;
      const top = y - CAPTION_HEIGHT - CELL_BORDER;
      context.fillRect(
        x - CELL_BORDER,
        top,
        captionWidth + 2 * CELL_BORDER,
        y + height + CELL_BORDER - top,
      );
    }
    context.fillStyle = capture === trigger ? BACKGROUND : CAPTION;
    context.fillText(caption, x, y - 6, captionWidth);

    const source = await toImageSource(await capture.image.pixels());
    const from = placedIn(capture.image.cropFor(capture.framing), {
      x: 0,
      y: 0,
      width: source.width,
      height: source.height,
    });
    context.clearRect(x, y, width, height);
    context.drawImage(source, from.x, from.y, from.width, from.height, x, y, width, height);
    if (realNow() < sliceEnd) continue;
    await sleep();
    sliceEnd = realNow() + SLICE_MS;
  }
  return { kind: "bitmap", bitmap: context.canvas.transferToImageBitmap() };
}
