import { PNG } from "pngjs";

const RED = [255, 0, 0, 255];

export function isOneColour(png: Buffer): boolean {
  const { data } = PNG.sync.read(png);
  // Each pixel is compared with the one before it.
  return data.subarray(4).equals(data.subarray(0, -4));
}

/** Counts the pixels that differ at all between two PNGs of one size, and draws them in red. */
export function pixelDiff(expected: Buffer, actual: Buffer): { count: number; image(): Buffer } {
  const image = PNG.sync.read(expected);
  const [was, is] = [image.data, PNG.sync.read(actual).data];
  let count = 0;
  for (let at = 0; at < was.length; at += 4) {
    // An editor may give any colour to a pixel that cannot be seen.
    const unseen = was[at + 3] === 0 && is[at + 3] === 0;
    if (unseen || was.readUInt32LE(at) === is.readUInt32LE(at)) {
      was[at + 3] = (was[at + 3] ?? 0) >> 3;
    } else {
      was.set(RED, at);
      count++;
    }
  }
  return { count, image: () => PNG.sync.write(image) };
}
