import { Area, type Effect } from "../effect.ts";
import { type Describer, GL, Handles, type StatePart } from "./gl.ts";
import { ALWAYS_LIVE, Binding, both, type Settings, setting } from "./settings.ts";
import { bytesOf } from "./uploads.ts";

/** Enough for the vertices of a quad, which `coverage.ts` needs. */
const MOST_BYTES_KEPT = 512;

export interface GlBuffer {
  readonly handle: WebGLBuffer;
  /** Fixed by the first binding. */
  holdsIndices: boolean | undefined;
  size: number;
  /** The contents, if they are small and known. A change replaces the array. */
  bytes: Uint8Array | undefined;
  /** It has been bound where the GPU may write to it. */
  isOutput: boolean;
}

/** Follows buffer bindings, and describes uploads to the buffers that draws read. */
export class Buffers implements StatePart {
  readonly handles = new Handles<GlBuffer>();
  readonly vertices = new Binding<GlBuffer | null>(null);
  readonly observers = {
    createBuffer: (handle: WebGLBuffer) => {
      const blank = { holdsIndices: undefined, size: 0, bytes: undefined, isOutput: false };
      this.handles.add(handle, { handle, ...blank });
    },
    copyBufferSubData: (_: undefined, [, target]: [number, number]) => {
      const buffer = this.binding(target)?.value;
      if (buffer) buffer.bytes = undefined;
    },
  };
  readonly #uniforms = new Binding<GlBuffer | null>(null);
  /** Pixi uploads indices through it. */
  readonly #copyTarget = new Binding<GlBuffer | null>(null);
  readonly #indices: () => Binding<GlBuffer | null>;
  readonly #settings: Settings;
  readonly #isWebGl2: boolean;

  /** The binding of indices belongs to the bound vertex array. */
  constructor(settings: Settings, indices: () => Binding<GlBuffer | null>, isWebGl2: boolean) {
    this.#settings = settings;
    this.#indices = indices;
    this.#isWebGl2 = isWebGl2;
  }

  /** Undefined for the targets that we do not follow. */
  binding(target: number): Binding<GlBuffer | null> | undefined {
    if (target === GL.ARRAY_BUFFER) return this.vertices;
    if (target === GL.ELEMENT_ARRAY_BUFFER) return this.#indices();
    if (!this.#isWebGl2) return undefined;
    if (target === GL.UNIFORM_BUFFER) return this.#uniforms;
    return target === GL.COPY_WRITE_BUFFER ? this.#copyTarget : undefined;
  }

  describerFor(name: string): Describer | undefined {
    switch (name) {
      case "bindBuffer":
        return ([target, handle]: [number, unknown]) => this.#bind(target, handle);
      case "bindBufferBase":
      case "bindBufferRange":
        return (parameters: [number, number, unknown]) => {
          const [target, , handle] = parameters;
          if (target !== GL.UNIFORM_BUFFER && this.binding(target)) return undefined;
          const effect = this.#bind(target, handle);
          if (!effect || effect === ALWAYS_LIVE) return effect;
          return both(effect, this.#settings.effectOf(name, parameters));
        };
      case "bufferData":
        return (parameters: [number, unknown, number]) => this.#define(parameters);
      case "bufferSubData":
        return (parameters: [number, number, unknown]) => this.#update(parameters);
      case "deleteBuffer":
        return ([handle]: [unknown]) => {
          const buffer = this.handles.remove(handle);
          if (!buffer) return undefined;
          buffer.bytes = undefined;
          for (const binding of [this.vertices, this.#uniforms, this.#copyTarget, this.#indices()])
            if (binding.value === buffer) binding.value = null;
          return ALWAYS_LIVE;
        };
      default:
        return undefined;
    }
  }

  #bind(target: number, handle: unknown): Effect | undefined {
    const [binding, buffer] = [this.binding(target), this.handles.get(handle)];
    if (!buffer) return buffer === null ? binding?.set(null) : undefined;
    const [isNew, indices] = [
      buffer.holdsIndices === undefined,
      target === GL.ELEMENT_ARRAY_BUFFER,
    ];
    buffer.holdsIndices ??= indices;
    if (!binding) [buffer.isOutput, buffer.bytes] = [true, undefined];
    const fits = buffer.holdsIndices === indices || binding === this.#copyTarget;
    if (!binding || !fits) return undefined;
    const effect = binding.set(buffer);
    // The first binding also brings the buffer into being.
    return isNew ? ALWAYS_LIVE : effect;
  }

  #define(parameters: [target: number, data: unknown, usage: number]): Effect | undefined {
    const [target, data, usage] = parameters;
    const binding = this.binding(target);
    const bytes = bytesOf(data, this.#isWebGl2 ? parameters.slice(3) : []);
    const size = bytes?.length ?? (typeof data === "number" ? Math.trunc(data) : -1);
    const isUsage = usage >= GL.STREAM_DRAW && usage <= GL.DYNAMIC_COPY;
    if (!binding?.value || !(size >= 0) || !isUsage) return undefined;
    const { value: buffer, reads } = binding;
    buffer.size = size;
    const keeps = size <= MOST_BYTES_KEPT && !buffer.isOutput;
    buffer.bytes = keeps ? (bytes?.slice() ?? new Uint8Array(size)) : undefined;
    return setting(buffer, reads);
  }

  #update(parameters: [target: number, offset: number, data: unknown]): Effect | undefined {
    const binding = this.binding(parameters[0]);
    const bytes = bytesOf(parameters[2], this.#isWebGl2 ? parameters.slice(3) : []);
    if (!binding?.value || !bytes) return undefined;
    const { value: buffer, reads } = binding;
    const left = parameters[1] | 0;
    const area = new Area(left, 0, left + bytes.length, 1);
    if (left < 0 || area.right > buffer.size) return undefined;
    buffer.bytes = buffer.bytes?.slice();
    buffer.bytes?.set(bytes, left);
    return setting(buffer, reads, area);
  }
}
