import { CommandError } from "../../protocol/command-error.ts";
import type { Pixels } from "../../protocol/image.ts";
import type { Signal } from "../../util/signal.ts";
import { sleep } from "../../util/sleep.ts";

/** A canvas's pixels, fixed at one moment and collected later. */
export interface Readback {
  /** Every call gives the same pixels. */
  read(): Promise<Pixels>;
  /** Adds a holder. A readback starts with one. */
  retain(): void;
  /** The last holder's call frees what it holds on the GPU, once a read that has begun is done. */
  release(): void;
}

export function isWebGl(
  context: unknown,
): context is WebGLRenderingContext | WebGL2RenderingContext {
  return context instanceof WebGL2RenderingContext || context instanceof WebGLRenderingContext;
}

export function contextLost(): CommandError {
  const message =
    "The WebGL context is lost, so the canvas has no pixels. Capture again once it is restored.";
  return new CommandError("context_lost", message);
}

export function readBack(
  canvas: HTMLCanvasElement,
  context: RenderingContext | undefined,
): Readback {
  if (context instanceof WebGL2RenderingContext && context.drawingBufferColorSpace === "srgb") {
    return readIntoBuffer(context);
  }
  // The copy is taken at the call; only its delivery is asynchronous.
  return fromBitmap(createImageBitmap(canvas));
}

/** The page shows a worker's canvas some time after it was drawn, so only the worker has this frame. */
export function readBackFromWorker(
  picture: Promise<ImageBitmap | undefined> | undefined,
): Readback {
  const unknown = (): never => {
    const message =
      "A worker draws this canvas, and its picture of this frame is not known. That needs the stepped clock, and a worker that is not in the status's `uncontrolled`. For whatever the page shows, use page.screenshot().";
    throw new CommandError("no_pixels", message);
  };
  return fromBitmap((picture ?? unknown()).then((bitmap) => bitmap ?? unknown()));
}

function fromBitmap(copy: Promise<ImageBitmap>): Readback {
  copy.catch(() => {});
  const read = async (): Promise<Pixels> => ({ kind: "bitmap", bitmap: await copy });
  return refCounted(
    read,
    () =>
      void copy.then(
        (bitmap) => bitmap.close(),
        () => {},
      ),
  );
}

/** Reads at most once, and calls `discard` if the last holder lets go with nothing read. */
function refCounted(collect: () => Promise<Pixels>, discard: () => void): Readback {
  let reading: Promise<Pixels> | undefined;
  let holders = 1;
  return {
    read: () => {
      reading ??= collect();
      return reading;
    },
    retain: () => void holders++,
    release: () => {
      if (--holders === 0 && !reading) discard();
    },
  };
}

/**
 * For a canvas that keeps its picture, on the stepped clock. No display waits for the page there, so
 * the browser's own blocking encoder is the quickest way to a PNG. It runs when the pixels are read,
 * or when the canvas is `changing` and someone still holds them.
 */
export function readBackLazily(
  gl: WebGLRenderingContext | WebGL2RenderingContext,
  changing: Signal,
): Readback {
  const encode = async (): Promise<Pixels> => {
    forget();
    const url = (gl.canvas as HTMLCanvasElement).toDataURL();
    if (gl.isContextLost()) throw contextLost();
    return { kind: "png", base64: url.slice(url.indexOf(",") + 1) };
  };
  const forget = changing.on(() => void readback.read().catch(() => {}));
  const readback = refCounted(encode, forget);
  return readback;
}

/** Queues the read behind the frame's draw calls, so the frame does not wait for the GPU. */
function readIntoBuffer(gl: WebGL2RenderingContext): Readback {
  const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
  const buffer = gl.createBuffer();
  withPackBuffer(gl, buffer, () => {
    const framebuffer = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
    gl.bufferData(gl.PIXEL_PACK_BUFFER, width * height * 4, gl.STREAM_READ);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, 0);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer);
  });

  const collect = async (): Promise<Pixels> => {
    await gpuFinished(gl);
    // A buffer from before a loss stays dead after the context is restored.
    if (!gl.isBuffer(buffer)) throw contextLost();
    const data = new Uint8Array(width * height * 4);
    withPackBuffer(gl, buffer, () => gl.getBufferSubData(gl.PIXEL_PACK_BUFFER, 0, data));
    if (gl.isContextLost()) throw contextLost();
    gl.deleteBuffer(buffer);
    const { alpha, premultipliedAlpha } = gl.getContextAttributes() ?? {};
    return { kind: "gl", data, width, height, premultiplied: Boolean(alpha && premultipliedAlpha) };
  };

  return refCounted(collect, () => gl.deleteBuffer(buffer));
}

function withPackBuffer(gl: WebGL2RenderingContext, buffer: WebGLBuffer, work: () => void): void {
  const bound = gl.getParameter(gl.PIXEL_PACK_BUFFER_BINDING);
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
  work();
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, bound);
}

/** Resolves when the GPU has done all that was asked of it so far, or the context is lost. */
async function gpuFinished(gl: WebGL2RenderingContext): Promise<void> {
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  if (!fence) return;
  gl.flush();
  do await sleep(1);
  while (gl.clientWaitSync(fence, 0, 0) === gl.TIMEOUT_EXPIRED);
  gl.deleteSync(fence);
}
