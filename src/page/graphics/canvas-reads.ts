import { around, aroundConstructor } from "../platform/patch.ts";

const TEXTURE_UPLOADS = ["texImage2D", "texSubImage2D", "texImage3D", "texSubImage3D"];

/**
 * Calls `beforeRead` with whatever may be a canvas whose pixels the page is about to read.
 * A 2D context's own reads are heard of in `canvas2d/deferral.ts`.
 */
export function watchCanvasReads(beforeRead: (source: unknown, reader: string) => void): void {
  const prototypeOf = (name: string): object | undefined =>
    Reflect.get(globalThis, name)?.prototype;
  const readers: [object | undefined, string[], (self: unknown, given: unknown[]) => unknown][] = [
    [HTMLCanvasElement.prototype, ["toDataURL", "toBlob"], (self) => self],
    [OffscreenCanvas.prototype, ["convertToBlob", "transferToImageBitmap"], (self) => self],
    [globalThis, ["createImageBitmap"], first],
    [prototypeOf("BarcodeDetector"), ["detect"], first],
    [WebGLRenderingContext.prototype, TEXTURE_UPLOADS, last],
    [WebGL2RenderingContext.prototype, TEXTURE_UPLOADS, last],
    [prototypeOf("GPUQueue"), ["copyExternalImageToTexture"], (_, [from]) => Object(from).source],
  ];
  for (const [owner, names, sourceOf] of readers) {
    for (const name of names) {
      around(owner, name, (call, self, parameters) => {
        beforeRead(sourceOf(self, parameters), name);
        return call();
      });
    }
  }
  aroundConstructor("VideoFrame", (construct, [source]) => {
    beforeRead(source, "VideoFrame");
    return construct();
  });
}

function first(_: unknown, parameters: unknown[]): unknown {
  return parameters[0];
}

function last(_: unknown, parameters: unknown[]): unknown {
  return parameters.at(-1);
}
