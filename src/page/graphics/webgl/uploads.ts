import { createContext } from "../../platform/canvas2d/scratch.ts";
import type { CallQueue, Payload } from "../call-queue.ts";
import { videoPayload } from "../video-payload.ts";
import { GL } from "./gl.ts";

/** Replaces an upload's data with a copy. Undefined if the upload cannot wait. */
export type Copier = (parameters: unknown[]) => Payload | undefined;

interface UploadRules {
  queue: CallQueue;
  isWebGl2: boolean;
  premultiplies(): boolean;
  isPlain2dCanvas(source: unknown): source is HTMLCanvasElement;
}

/** More than this may be a WebAssembly game's whole memory. */
const LARGEST_TEXTURE_DATA = 2 ** 22;
/** Byte arrays by the power of two that is their length. To allocate one costs more than to fill it. */
const spare: Uint8Array[][] = [];
const MOST_SPARE_BYTES_OF_A_SIZE = 2 ** 22;

const NO_DATA: Payload = { bytes: 0 };

export function copierFor(name: string, rules: UploadRules): Copier | undefined {
  if (name === "bufferData") return (parameters) => copyBytes(parameters, 1, rules);
  if (name === "bufferSubData") return (parameters) => copyBytes(parameters, 2, rules);
  if (name === "texImage2D") return (parameters) => copyPixels(parameters, 6, rules);
  return name === "texSubImage2D" ? (parameters) => copyPixels(parameters, 7, rules) : undefined;
}

/** The bytes that an upload to a buffer sends. `range` is WebGL 2's offset and length. */
export function bytesOf(data: unknown, range: readonly unknown[]): Uint8Array | undefined {
  if (!ArrayBuffer.isView(data))
    return data instanceof ArrayBuffer && range.length === 0 ? new Uint8Array(data) : undefined;
  const unit = (data as Uint8Array).BYTES_PER_ELEMENT ?? 1;
  const start = (Math.trunc(range[0] as number) || 0) * unit;
  const length = (Math.trunc(range[1] as number) || 0) * unit || data.byteLength - start;
  if (start < 0 || length < 0 || start + length > data.byteLength) return undefined;
  // A view of memory that has been detached has no bytes, and no new view can be made of it.
  return length ? new Uint8Array(data.buffer, data.byteOffset + start, length) : new Uint8Array();
}

function copyBytes(parameters: unknown[], at: number, { isWebGl2 }: UploadRules): Payload {
  const range = parameters.splice(3);
  const bytes = bytesOf(parameters[at], isWebGl2 ? range : []);
  if (!bytes) return NO_DATA;
  const copy = new PooledBytes(bytes);
  parameters[at] = copy.view;
  return copy;
}

class PooledBytes implements Payload {
  readonly bytes: number;
  readonly view: Uint8Array;
  readonly #memory: Uint8Array;
  readonly #shelf: Uint8Array[];

  constructor(data: Uint8Array) {
    const power = 32 - Math.clz32(data.length);
    spare[power] ??= [];
    this.#shelf = spare[power];
    this.#memory = this.#shelf.pop() ?? new Uint8Array(2 ** power);
    this.#memory.set(data);
    this.bytes = this.#memory.length;
    this.view = this.#memory.subarray(0, data.length);
  }

  release(): void {
    if (this.#shelf.length * Math.max(this.bytes, 4096) < MOST_SPARE_BYTES_OF_A_SIZE)
      this.#shelf.push(this.#memory);
  }
}

/** The short form of the call has `short` parameters, and takes its size from its source. */
function copyPixels(parameters: unknown[], short: number, rules: UploadRules): Payload | undefined {
  const at = parameters.length - 1;
  const source = parameters[at];
  const isLong = parameters.length === 9;
  if (isLong && source === null) return NO_DATA;
  if (isLong && ArrayBuffer.isView(source) && !(source instanceof DataView)) {
    if (source.byteLength === 0 || source.byteLength > LARGEST_TEXTURE_DATA) return undefined;
    parameters[at] = (source as Uint8Array).slice();
    return { bytes: source.byteLength };
  }
  const takesElement = parameters.length === short || (isLong && rules.isWebGl2);
  if (takesElement && source instanceof HTMLVideoElement) return videoPayload(source, rules.queue);
  // A canvas holds premultiplied bytes. Any conversion might round differently for a copy of it.
  const isVerbatim =
    rules.premultiplies() &&
    parameters[at - 2] === GL.RGBA &&
    parameters[at - 1] === GL.UNSIGNED_BYTE;
  if (!isVerbatim || !takesElement || !rules.isPlain2dCanvas(source)) return undefined;
  try {
    const copy = createContext(source.width, source.height);
    copy.drawImage(source, 0, 0);
    copy.getImageData(0, 0, 1, 1);
    parameters[at] = copy.canvas;
    const release = (): void => void Object.assign(copy.canvas, { width: 0 });
    return { bytes: 4 * source.width * source.height, release };
  } catch {
    // The canvas is empty or has another origin's pixels, and the upload has its own answer to that.
    return undefined;
  }
}
