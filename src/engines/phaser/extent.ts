/** The rectangle that an object draws, before its own transform. Phaser's `getBounds` lacks many kinds. */

import { boxAround, cornersOf } from "../../common/rect.ts";
import type { Rect, Size } from "../../protocol/image.ts";
import type { Point } from "../../protocol/input/actions.ts";
import { outlinesOf } from "./graphics.ts";
import { is, typesOf } from "./kinds.ts";
import { apply, matrixOf, type Placement } from "./matrix.ts";
import type { Frame, GameObject } from "./types.ts";

type Part = Placement & { frame: Size };
type Shape = GameObject & {
  pathData: number[];
  geom: Record<"x1" | "y1" | "x2" | "y2", number>;
  isStroked: boolean;
  lineWidth: number;
};
type BitmapText = GameObject & {
  _bounds: Record<"local" | "global" | "lines", object>;
  getTextBounds(round: boolean): { local: Size };
};

const BY_TYPE: Record<string, (object: never) => Rect | undefined> = {
  Container: () => undefined,
  Layer: () => undefined,
  Image: frameExtent,
  Sprite: frameExtent,
  BitmapText: bitmapTextExtent,
  Graphics: (graphics: GameObject) =>
    boxAround(
      outlinesOf(graphics).flatMap(({ points, lineWidth = 0 }) => {
        const box = boxAround(points, lineWidth / 2);
        return box ? cornersOf(box) : [];
      }),
    ),
  Line: (line: Shape) => pathExtent(line, [line.geom.x1, line.geom.y1, line.geom.x2, line.geom.y2]),
  Polygon: (shape: Shape) => pathExtent(shape, shape.pathData),
  Triangle: (shape: Shape) => pathExtent(shape, shape.pathData),
  Rope: ({ points, frame }: { points: Point[]; frame: Frame }) =>
    boxAround(points, Math.min(frame.cutWidth, frame.cutHeight) / 2),
  ParticleEmitter: ({ alive }: { alive: Part[] }) => partsExtent(alive, 0.5),
  Blitter: ({ children }: { children: { list: Part[] } }) => partsExtent(children.list, 0),
};

/** Undefined if it has none of its own. */
export function extentOf(object: GameObject): Rect | undefined {
  const type = typesOf(object).find((name) => name in BY_TYPE);
  const extent = type ? BY_TYPE[type]?.(object as never) : sizeExtent(object);
  return extent?.width && extent.height ? extent : undefined;
}

/** Where it takes presses, for an object that draws nothing. */
export function hitAreaOf(object: GameObject): Rect | undefined {
  const {
    x = 0,
    y = 0,
    radius = 0,
    width = 2 * radius,
    height = 2 * radius,
  } = object.input?.hitArea ?? {};
  if (!(width > 0 && height > 0)) return undefined;
  const { displayOriginX = 0, displayOriginY = 0 } = object;
  return { x: x - radius - displayOriginX, y: y - radius - displayOriginY, width, height };
}

function sizeExtent(object: GameObject): Rect {
  const { displayOriginX = 0, displayOriginY = 0, width = 0, height = 0 } = object;
  const isCropped = object.isCropped && !is(object, "TileSprite");
  const part: Rect = isCropped ? Reflect.get(object, "_crop") : { x: 0, y: 0, width, height };
  return {
    x: part.x - displayOriginX,
    y: part.y - displayOriginY,
    width: part.width,
    height: part.height,
  };
}

/** An atlas trims a frame's clear edges, and a crop cuts it further. `width` and `height` do not count. */
function frameExtent(object: GameObject & { frame: Frame; _crop: Rect }): Rect {
  const { frame, displayOriginX = 0, displayOriginY = 0 } = object;
  const { x, y, width, height } = object.isCropped
    ? object._crop
    : { x: frame.x, y: frame.y, width: frame.cutWidth, height: frame.cutHeight };
  const start = (
    from: number,
    size: number,
    whole: number,
    origin: number,
    flip = false,
  ): number => {
    if (!flip) return from - origin;
    return (frame.customPivot ? origin : whole - origin) - from - size;
  };
  return {
    x: start(x, width, frame.realWidth, displayOriginX, object.flipX),
    y: start(y, height, frame.realHeight, displayOriginY, object.flipY),
    width,
    height,
  };
}

/** Measuring stores its result and moves the origin, so it is done on a stand-in. */
function bitmapTextExtent(text: BitmapText): Rect {
  const { local, global, lines } = text._bounds;
  const standIn: BitmapText = Object.create(text);
  standIn._bounds = {
    ...text._bounds,
    local: { ...local },
    global: { ...global },
    lines: { ...lines },
  };
  const { width, height } = standIn.getTextBounds(false).local;
  return { x: -(standIn.displayOriginX ?? 0), y: -(standIn.displayOriginY ?? 0), width, height };
}

function pathExtent(shape: Shape, numbers: number[]): Rect | undefined {
  const { displayOriginX = 0, displayOriginY = 0 } = shape;
  const points = numbers.flatMap((x, index) =>
    index % 2 ? [] : { x: x - displayOriginX, y: (numbers[index + 1] as number) - displayOriginY },
  );
  return boxAround(points, shape.isStroked ? shape.lineWidth / 2 : 0);
}

function partsExtent(parts: Part[], origin: number): Rect | undefined {
  return boxAround(
    parts.flatMap((part) => {
      const { width, height } = part.frame;
      const corners = cornersOf({ x: -origin * width, y: -origin * height, width, height });
      return corners.map((corner) => apply(matrixOf(part), corner));
    }),
  );
}
