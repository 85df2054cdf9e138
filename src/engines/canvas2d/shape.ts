import { type Matrix, multiply } from "../../page/platform/canvas2d/matrix.ts";
import { measure } from "../../page/platform/canvas2d/scratch.ts";
import { ALIGN, BASELINE, FONT, SETTINGS } from "../../page/platform/canvas2d/state.ts";
import type { DrawCall } from "./display-list.ts";

const LETTER_SPACING = SETTINGS.indexOf("letterSpacing");
const MOST_MEASURED = 5000;

/** Where a text is, from the point that it was written at. */
interface Extent {
  /** Its ink. */
  left: number;
  top: number;
  width: number;
  height: number;
  /** Where the pen starts, and how far it moves. */
  start: number;
  advance: number;
  lineHeight: number;
}

const extents = new Map<string, Extent>();

export function isText({ kind }: DrawCall): boolean {
  return kind === "text" || kind === "outline";
}

/** Maps the unit square to what the draw takes up on its canvas. */
export function shapeOf(draw: DrawCall): Matrix {
  if (isText(draw)) {
    const { left, top, width, height } = extentOf(draw);
    return multiply(textMatrixOf(draw), [width, 0, 0, height, left, top]);
  }
  const [x = 0, y = 0, width = 0, height = 0] = draw.area.slice(-4);
  const [left, top] = [Math.min(x, x + width), Math.min(y, y + height)];
  return multiply(draw.matrix, [Math.abs(width), 0, 0, Math.abs(height), left, top]);
}

/** Maps a text's line to its canvas: from where the pen starts to where it ends, one line high. */
export function lineOf(draw: DrawCall): { matrix: Matrix; advance: number } {
  const { start, advance, lineHeight: size } = extentOf(draw);
  const matrix = multiply(textMatrixOf(draw), [size, 0, 0, size, start, 0]);
  return { matrix, advance: advance / size };
}

/** A text that is wider than its `maxWidth` is squeezed. */
function textMatrixOf(draw: DrawCall): Matrix {
  const [x = 0, y = 0, maxWidth = Infinity] = draw.area;
  const squeeze = Math.min(1, Math.max(0, maxWidth) / extentOf(draw).advance);
  return multiply(draw.matrix, [squeeze, 0, 0, 1, x, y]);
}

function extentOf({ content, detail }: DrawCall): Extent {
  // Converting an object would run the game's code.
  const values = (detail as unknown[]).map((value) => (typeof value === "string" ? value : ""));
  const spacing = Number.parseFloat(values[LETTER_SPACING] ?? "") || 0;
  const key = [values[FONT], values[ALIGN], values[BASELINE], spacing, content].join("\n");
  const known = extents.get(key);
  if (known) return known;
  const metrics = measure(content as string, values);
  const extra = spacing * (content as string).length;
  const before = { center: 0.5, right: 1, end: 1 }[values[ALIGN] as string] ?? 0;
  const extent = {
    left: -metrics.actualBoundingBoxLeft - before * extra,
    top: -metrics.actualBoundingBoxAscent,
    width: metrics.actualBoundingBoxLeft + metrics.actualBoundingBoxRight + extra,
    height: metrics.actualBoundingBoxAscent + metrics.actualBoundingBoxDescent,
    start: -before * (metrics.width + extra),
    advance: metrics.width + extra,
    lineHeight: metrics.fontBoundingBoxAscent + metrics.fontBoundingBoxDescent,
  };
  if (extents.size === 0) document.fonts.addEventListener("loadingdone", forgetExtents);
  if (extents.size === MOST_MEASURED) forgetExtents();
  extents.set(key, extent);
  return extent;
}

function forgetExtents(): void {
  extents.clear();
}
