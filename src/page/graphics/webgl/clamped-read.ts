/**
 * A draw may sample any texel of its textures. So a filter that uses one corner of a pooled texture
 * seems to need all that earlier frames left around that corner, and all that those frames read in
 * turn. A shader that clamps every coordinate to a uniform rectangle is known to read only that.
 */
import { Area } from "../effect.ts";

/** The names of a sampler, and of the uniform that holds its lowest and highest coordinates. */
export interface Clamp {
  sampler: string;
  bounds: string;
}

const SAMPLE = /\btexture(?:2D)?\(\s*(\w+),\s*clamp\([^,;()]+,\s*(\w+)\.xy,\s*\2\.zw\)\s*\)/g;

/** Undefined unless the shaders declare both names, and otherwise use them only as in `SAMPLE`. */
export function findClamp(vertexSource: string, fragmentSource: string): Clamp | undefined {
  const [[, sampler, bounds] = []] = fragmentSource.matchAll(SAMPLE);
  if (!sampler || !bounds || vertexSource.includes(sampler)) return undefined;
  const uniformOf = (name: string): RegExp => new RegExp(`^\\s*uniform [\\w ]+ ${name};`, "m");
  const rest = fragmentSource
    .replace(SAMPLE, (all, first, second) => (first === sampler && second === bounds ? "" : all))
    .replace(uniformOf(sampler), "")
    .replace(uniformOf(bounds), "")
    .replace(/#define texture texture2D$/m, "");
  const isUsedOtherwise = new RegExp(`\\b(${sampler}|${bounds}|clamp|texture(2D)?)\\b|##|\\\\`);
  return isUsedOtherwise.test(rest) ? undefined : { sampler, bounds };
}

/** The texels that a linear filter reaches from coordinates within `bounds`. Undefined if in doubt. */
export function texelsWithin(bounds: unknown[], width: number, height: number): Area | undefined {
  // With any other size, rounding can give a little weight to the next texel.
  const isExact = [width, height].every((side) => Number.isInteger(Math.log2(side)));
  if (!isExact || bounds.some((value) => typeof value !== "number")) return undefined;
  const texel = (at: number): number =>
    Math.fround(bounds[at] as number) * (at % 2 ? height : width) - 0.5;
  const [left, bottom, right, top] = [texel(0), texel(1), texel(2), texel(3)];
  // Beyond the edge, a coordinate may wrap around.
  const isInside = left >= 0 && bottom >= 0 && right <= width - 1 && top <= height - 1;
  if (!(isInside && left <= right && bottom <= top)) return undefined;
  return new Area(Math.floor(left), Math.floor(bottom), Math.ceil(right) + 1, Math.ceil(top) + 1);
}
