import { type Box, boxOf, intersect, isEmpty } from "../../platform/canvas2d/matrix.ts";
import type { Mirror } from "../../platform/canvas2d/mirror.ts";
import { FILL, STROKE } from "../../platform/canvas2d/state.ts";
import { DITHERS, MAY_DITHER } from "./dead-calls.ts";
import { FILL_DITHER, type Operation, Role } from "./operations.ts";

/** The flags of a fill or a stroke. One that the browser gives up early leaves dithering as it was. */
export function ditheringOf({ role, bits }: Operation, mirror: Mirror, given: unknown[]): number {
  const { state, path, width, height } = mirror;
  const style = state.values[bits === FILL_DITHER ? FILL : STROKE];
  if (typeof style !== "object" || !(style instanceof CanvasGradient)) return 0;
  const { matrix, clip, clipIsBox } = state;
  let box: Box = [path.left, path.top, path.right, path.bottom];
  if (role === Role.drawPath && given[0] instanceof Path2D) return MAY_DITHER;
  if (role === Role.draw && typeof given[0] === "string") {
    const [text, x, y, maxWidth] = given as [string, number, number, number];
    if (text.trim() === "" || maxWidth <= 0) return MAY_DITHER;
    box = boxOf(matrix, x, y, 1, 1);
  } else if (role === Role.draw)
    box = boxOf(matrix, ...(given as [number, number, number, number]));
  const isFlat = matrix[0] * matrix[3] === matrix[1] * matrix[2];
  const misses = isEmpty(intersect(intersect(box, clip), [0, 0, width, height]));
  return isFlat || misses || !clipIsBox ? MAY_DITHER : MAY_DITHER | DITHERS;
}
