import type { Capture } from "../../protocol/commands/capture.ts";
import { type Rect, type Size, WHOLE } from "../../protocol/image.ts";
import { LIMITS } from "../../protocol/limits.ts";
import {
  CAPTION_HEIGHT,
  CELL_BORDER,
  drawFilmstrip,
  LEAST_CAPTION_WIDTH,
} from "./filmstrip-drawing.ts";
import type { PendingCapture } from "./pending-capture.ts";
import { SourceImage } from "./source-image.ts";

const SIDES = 2 * CELL_BORDER;

type Filmstrip = PendingCapture & Required<Pick<Capture, "filmstrip">>;

/** The filmstrips made in this microtask. Kept any longer, they would hold all of their frames' pixels. */
const recent = new Set<{
  key: string;
  captures: readonly PendingCapture[];
  filmstrip: Filmstrip;
}>();

/** Waits that film the same frames get the same filmstrip, which is then drawn and encoded once. */
export function filmstripOf(
  captures: readonly PendingCapture[],
  trigger: PendingCapture,
  longestSide: number = LIMITS.captureSide,
): Filmstrip {
  const key = JSON.stringify([longestSide, trigger.frame, captures.map(({ framing }) => framing)]);
  const same = [...recent].find(
    (other) =>
      other.key === key && other.captures.every(({ image }, at) => image === captures[at]?.image),
  );
  if (same) return same.filmstrip;
  const made = { key, captures, filmstrip: layOut(captures, trigger, longestSide) };
  recent.add(made);
  queueMicrotask(() => recent.delete(made));
  return made.filmstrip;
}

/** Lays frames out in rows, each the size of the trigger or as much smaller as `longestSide` needs. */
function layOut(
  captures: readonly PendingCapture[],
  trigger: PendingCapture,
  longestSide: number,
): Filmstrip {
  const { framing } = trigger;
  const columns = Math.ceil(Math.sqrt(captures.length));
  const rows = Math.ceil(captures.length / columns);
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
  const places = captures.map(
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

  const cells = captures.map((capture, index) => ({ capture, place: places[index] as Rect }));
  // Captions have a least size, so a very small limit shrinks the finished image as a whole.
  const shrink = Math.min(1, longestSide / Math.max(size.width, size.height));
  const mapping = { scale: framing.mapping.scale * zoom * shrink };
  return {
    ...trigger,
    image: new SourceImage(() => drawFilmstrip(size, cells, trigger)),
    framing: { area: WHOLE, ...scaled(size, shrink), mapping },
    filmstrip: cells.map(({ capture, place: { x, y, ...place } }) => ({
      frame: capture.frame,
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
