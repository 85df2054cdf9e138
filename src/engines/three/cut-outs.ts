/** A frame, a leaf or a glow is a rectangle whose picture is partly clear. It hides nothing there. */

import type { Material, MeshBasicMaterial, Texture } from "three";
import { blankCanvas } from "../../common/image-source.ts";
import { clamp } from "../../util/numbers.ts";

/** Pictures are read at this size, once for each version. */
const SIDE = 128;
const HALF_OPAQUE = 0.5;
const [REPEAT, MIRRORED_REPEAT] = [1000, 1002];

const known = new WeakMap<Texture, { version: number; pixels: Uint8ClampedArray }>();

export function isClearAt(material: Material, [u, v]: [number, number]): boolean {
  const { map, transparent, alphaTest } = material as MeshBasicMaterial;
  const pixels = map && (transparent || alphaTest > 0) && pixelsOf(map);
  if (!pixels) return false;
  const { x, y } = map.offset.clone().set(u, v).applyMatrix3(map.matrix);
  const down = wrapped(y, map.wrapT);
  // WebGL does not flip an `ImageBitmap`.
  const isFlipped = map.flipY && !(map.image instanceof ImageBitmap);
  const cell = (share: number): number => Math.min(SIDE - 1, Math.floor(share * SIDE));
  const index = cell(isFlipped ? 1 - down : down) * SIDE + cell(wrapped(x, map.wrapS));
  return Number(pixels[index * 4 + 3]) / 255 < (transparent ? HALF_OPAQUE : alphaTest);
}

function wrapped(share: number, mode: number): number {
  if (mode === REPEAT) return share - Math.floor(share);
  if (mode === MIRRORED_REPEAT) return Math.abs(share - 2 * Math.round(share / 2));
  return clamp(share, 0, 1);
}

/** Undefined for a texture that is no picture, such as a compressed one. */
function pixelsOf(texture: Texture): Uint8ClampedArray | undefined {
  const { image, version } = texture;
  const kinds = [HTMLImageElement, HTMLCanvasElement, ImageBitmap, OffscreenCanvas];
  if (!kinds.some((kind) => image instanceof kind) || !(image as ImageBitmap).width)
    return undefined;
  const last = known.get(texture);
  if (last?.version === version) return last.pixels;
  const context = blankCanvas(SIDE, SIDE);
  context.drawImage(image as CanvasImageSource, 0, 0, SIDE, SIDE);
  const pixels = context.getImageData(0, 0, SIDE, SIDE).data;
  known.set(texture, { version, pixels });
  return pixels;
}
