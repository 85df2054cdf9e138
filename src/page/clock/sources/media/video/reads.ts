import { around, aroundConstructor } from "../../../../platform/patch.ts";
import { videoReads } from "../../../../platform/video-reads.ts";
import type { Pictures } from "./pictures.ts";

const UPLOADS = ["texImage2D", "texSubImage2D", "texImage3D", "texSubImage3D"];
const READERS: Record<string, string[]> = {
  CanvasRenderingContext2D: ["drawImage", "createPattern"],
  OffscreenCanvasRenderingContext2D: ["drawImage", "createPattern"],
  WebGLRenderingContext: UPLOADS,
  WebGL2RenderingContext: UPLOADS,
  GPUDevice: ["importExternalTexture"],
  GPUQueue: ["copyExternalImageToTexture"],
};

/** Tells `pictures` of each read of a video. These calls are hot, so only a page with a video pays. */
export function watchReads(pictures: Pictures): void {
  let wasDeferred = false;
  videoReads.defer = (video, read) => {
    const picture = pictures.of(video);
    // A read of another origin's pixels throws, or taints a canvas, and must do so at once.
    if (!picture?.isReadable) return undefined;
    wasDeferred = true;
    return pictures.defer(picture, read);
  };
  videoReads.isOpaque = (video) => pictures.of(video)?.isOpaque === true;
  function read<Result>(call: () => Result, source: unknown): Result {
    const picture = pictures.of(source);
    wasDeferred = false;
    const result = call();
    if (picture && !wasDeferred) pictures.readAtOnce(picture);
    return result;
  }

  const stopListening = pictures.added.on(() => {
    stopListening();
    for (const [owner, names] of Object.entries(READERS)) {
      const sourceIn = (parameters: unknown[]): unknown => {
        if (owner.startsWith("WebGL")) return parameters.at(-1);
        return owner.startsWith("GPU") ? Object(parameters[0]).source : parameters[0];
      };
      const prototype = Reflect.get(globalThis, owner)?.prototype;
      for (const name of names)
        around(prototype, name, (call, _, given) => read(call, sourceIn(given)));
    }
    around(globalThis, "createImageBitmap", (call, _, [source]) => read(call, source));
    aroundConstructor("VideoFrame", (construct, [source]) => read(construct, source));
  });
}
