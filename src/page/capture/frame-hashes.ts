import { toImageSource } from "../../common/image-source.ts";
import { hashFrames } from "../../protocol/commands/capture.ts";
import type { Clock } from "../clock/clock.ts";
import type { Registry } from "../commands/registry.ts";
import { createContext } from "../platform/canvas2d/scratch.ts";
import type { Canvases } from "../platform/canvases.ts";
import type { Capturer } from "./capturer.ts";
import type { PictureReader } from "./picture-reader.ts";
import { isWebGl } from "./readback.ts";

type Source = "camera" | "screen";

interface Parts {
  registry: Registry;
  clock: Clock;
  canvases: Canvases;
}

/** To tell whether two runs look alike needs no PNG, and no trip to Node for each frame. */
export function addHashFrames(
  { registry, clock, canvases }: Parts,
  reader: PictureReader,
  capturer: Capturer,
): void {
  let scratch: OffscreenCanvasRenderingContext2D | undefined;

  function hashOf(image: HTMLCanvasElement | OffscreenCanvas | ImageBitmap): number {
    const { width, height } = image;
    if (scratch?.canvas.width !== width || scratch.canvas.height !== height)
      scratch = createContext(width, height);
    scratch.globalCompositeOperation = "copy";
    scratch.drawImage(image, 0, 0);
    return hashWords(new Int32Array(scratch.getImageData(0, 0, width, height).data.buffer), width);
  }

  /** The picture's only canvas, if that still holds it. */
  function plainCanvas(): HTMLCanvasElement | undefined {
    const [layer, other] = reader.read(false).layers;
    const context = layer && !other && canvases.contextOf(layer.canvas);
    const keeps = isWebGl(context) || context instanceof CanvasRenderingContext2D;
    return keeps ? layer?.canvas : undefined;
  }

  async function hashNow(source: Source): Promise<number> {
    await clock.untilDrawn();
    const canvas = source === "camera" && plainCanvas();
    if (canvas) return hashOf(canvas);
    const pending = capturer.take({ source, view: "game", include_image: false });
    try {
      return hashOf(await toImageSource(await pending.image.pixels()));
    } finally {
      pending.release();
    }
  }

  registry.addBuiltIn(hashFrames, async ({ frames, source }, context) => {
    if (!clock.onDemand) await clock.atFrameEnd(() => clock.pause());
    const frame = clock.frames.count;
    const hashes = [await hashNow(source)];
    while (hashes.length <= frames && !context.signal.aborted) {
      context.progress({ title: "Hashing", current: hashes.length, total: frames });
      await clock.step(() => true, context);
      hashes.push(await hashNow(source));
    }
    return { frame, hashes };
  });
}

/** Each step can be undone, so a change to one word always changes the hash. */
function hashWords(words: Int32Array, seed: number): number {
  let hash = seed;
  for (let at = 0; at < words.length; at++) {
    hash = Math.imul(hash ^ (words[at] as number), 0x9e3779b1);
    hash = (hash << 15) | (hash >>> 17);
  }
  return hash >>> 0;
}
