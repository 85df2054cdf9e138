import type { Capture } from "../../protocol/commands/capture.ts";
import { type Rect, type Size, WHOLE } from "../../protocol/image.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { Shot } from "./capturer.ts";
import { CAPTION_HEIGHT, CELL_BORDER, drawSheet, LEAST_CAPTION_WIDTH } from "./contact-sheet.ts";
import { Picture } from "./picture.ts";

const SIDES = 2 * CELL_BORDER;

/** Lays shots out in rows, each the size of the trigger or as much smaller as `longestSide` needs. */
export function sheetOf(
  shots: readonly Shot[],
  trigger: Shot,
  longestSide: number = LIMITS.captureSide,
): Shot & Required<Pick<Capture, "filmstrip">> {
  const { framing } = trigger;
  const columns = Math.ceil(Math.sqrt(shots.length));
  const rows = Math.ceil(shots.length / columns);
  const zoom = Math.min(
    1,
    (longestSide / columns - SIDES) / framing.width,
    (longestSide / rows - SIDES - CAPTION_HEIGHT) / framing.height,
  );
  const cell = scaled(framing, zoom);
  const slot = {
    width: Math.max(cell.width, LEAST_CAPTION_WIDTH) + SIDES,
    height: cell.height + SIDES + CAPTION_HEIGHT,
  };
  const size = { width: slot.width * columns, height: slot.height * rows };
  const places = shots.map(
    ({ framing: own }, index): Rect => ({
      x: (index % columns) * slot.width + CELL_BORDER,
      y: Math.floor(index / columns) * slot.height + CELL_BORDER + CAPTION_HEIGHT,
      // A crop to a target changes size with it.
      ...scaled(
        own,
        Math.min(zoom, cell.width / own.width + 1e-9, cell.height / own.height + 1e-9),
      ),
    }),
  );

  const cells = shots.map((shot, index) => ({ shot, place: places[index] as Rect }));
  // Captions have a least size, so a very small limit shrinks the finished sheet as a whole.
  const shrink = Math.min(1, longestSide / Math.max(size.width, size.height));
  const mapping = { scale: framing.mapping.scale * zoom * shrink };
  return {
    ...trigger,
    picture: new Picture(() => drawSheet(size, cells, trigger)),
    framing: { area: WHOLE, ...scaled(size, shrink), mapping },
    filmstrip: cells.map(({ shot, place: { x, y, ...place } }) => ({
      frame: shot.frame,
      x: Math.round(x * shrink),
      y: Math.round(y * shrink),
      ...scaled(place, shrink),
    })),
  };
}

function scaled({ width, height }: Size, zoom: number): Size {
  return {
    width: Math.max(1, Math.floor(width * zoom)),
    height: Math.max(1, Math.floor(height * zoom)),
  };
}
