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
  const [first, x, y, maxWidth] = given as [unknown, number, number, number];
  let box: Box = [path.left, path.top, path.right, path.bottom];
  if (role === Role.drawPath && first instanceof Path2D) return MAY_DITHER;
  if (role === Role.draw && typeof first === "string") {
    if (first.trim() === "" || maxWidth <= 0) return MAY_DITHER;
    box = boxOf(matrix, x, y, 1, 1);
  } else if (role === Role.draw) box = boxOf(matrix, first as number, x, y, maxWidth);
  const isFlat = matrix[0] * matrix[3] === matrix[1] * matrix[2];
  const misses = isEmpty(intersect(intersect(box, clip), [0, 0, width, height]));
  return isFlat || misses || !clipIsBox ? MAY_DITHER : MAY_DITHER | DITHERS;
}
