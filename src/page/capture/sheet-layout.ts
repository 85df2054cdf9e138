import type { Capture } from "../../protocol/commands/capture.ts";
import { type Rect, type Size, WHOLE } from "../../protocol/image.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { CAPTION_HEIGHT, CELL_BORDER, drawSheet, LEAST_CAPTION_WIDTH } from "./contact-sheet.ts";
import { Picture } from "./picture.ts";
import type { Shot } from "./shot.ts";

const SIDES = 2 * CELL_BORDER;

type Sheet = Shot & Required<Pick<Capture, "filmstrip">>;

/** The sheets of this turn. Kept any longer, they would hold all of their frames' pixels. */
const recent = new Set<{ key: string; shots: readonly Shot[]; sheet: Sheet }>();

/** Filmstrips of the same pictures get the same sheet, which is then drawn and encoded once. */
export function sheetOf(
  shots: readonly Shot[],
  trigger: Shot,
  longestSide: number = LIMITS.captureSide,
): Sheet {
  const key = JSON.stringify([longestSide, trigger.frame, shots.map(({ framing }) => framing)]);
  const same = [...recent].find(
    (other) =>
      other.key === key && other.shots.every(({ picture }, at) => picture === shots[at]?.picture),
  );
  if (same) return same.sheet;
  const made = { key, shots, sheet: layOut(shots, trigger, longestSide) };
  recent.add(made);
  queueMicrotask(() => recent.delete(made));
  return made.sheet;
}

/** Lays shots out in rows, each the size of the trigger or as much smaller as `longestSide` needs. */
function layOut(shots: readonly Shot[], trigger: Shot, longestSide: number): Sheet {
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
