import { saveCapture } from "../capture-folder.ts";
import { pixelDiff } from "../pixel-diff.ts";
import type { Image, Run } from "./run.ts";

export interface Difference {
  frame: number;
  /** False if only some frames were compared, so that an earlier one may differ too. */
  isFirst: boolean;
  /** Null for images of two sizes. */
  pixels: number | null;
  /** The files of the two images, and of their difference. */
  images: string[];
}

export type ImagePair = readonly [Image, Image];

export function differ([one, other]: ImagePair): boolean {
  return one.frame !== other.frame || one.base64 !== other.base64;
}

/** From `first` to `last`, both included, in steps of at most `stride`. */
export function* framesFrom(first: number, last: number, stride = 1): Generator<number> {
  for (let frame = first; frame < last; frame += stride) yield frame;
  if (first <= last) yield last;
}

/** Plays two runs side by side, and compares them on each of `frames`. */
export async function firstDifference(
  one: Pick<Run, "imageAfter">,
  other: Pick<Run, "imageAfter">,
  frames: Iterable<number>,
): Promise<ImagePair | undefined> {
  for (const frame of frames) {
    const pair = await Promise.all([one.imageAfter(frame), other.imageAfter(frame)]);
    if (differ(pair)) return pair;
  }
  return undefined;
}

export async function saveDifference(
  [one, other]: ImagePair,
  isFirst: boolean,
  folder: string,
): Promise<Difference> {
  const png = ({ base64 }: Image): Buffer => Buffer.from(base64, "base64");
  const sameSize = one.width === other.width && one.height === other.height;
  const diff = sameSize ? pixelDiff(png(one), png(other)) : undefined;
  const files = { a: png(one), b: png(other), ...(diff && { diff: diff.image() }) };
  const images: string[] = [];
  for (const [name, bytes] of Object.entries(files)) {
    const file = { path: `frame-${one.frame}-${name}.png`, base64: bytes.toString("base64") };
    images.push((await saveCapture(folder, file)).absolutePath);
  }
  return { frame: Math.min(one.frame, other.frame), isFirst, pixels: diff?.count ?? null, images };
}
