import type { Size } from "../../../protocol/image.ts";
import { Effect, EVERYWHERE, Write } from "../effect.ts";
import { type Describer, GL, type Gl, Handles, newId, type StatePart } from "./gl.ts";
import { ALWAYS_LIVE, Binding, NOTHING, type Settings } from "./settings.ts";

const TARGETS: number[] = [GL.TEXTURE_2D, GL.TEXTURE_CUBE_MAP, GL.TEXTURE_3D, GL.TEXTURE_2D_ARRAY];
const NO_BINDINGS: Binding<Texture | null>[] = [];
const MAX_ANISOTROPY = 0x84fe;

/** Three resources, because each kind of write needs some of the earlier ones and replaces others. */
class Texture {
  /** What `texImage2D` writes: the size and format, and the first contents. */
  readonly storage = { id: newId() };
  /** What draws and `texSubImage2D` write. */
  readonly pixels = {};
  /** What `generateMipmap` writes. */
  readonly mipmaps = {};
  readonly handle: WebGLTexture;
  /** Fixed by the first binding. */
  target: number | undefined;
  deleted = false;
  /** Known only while it is sampled plainly and has had no other, since an allocation can fail. */
  size: Size | "unknown" | undefined;
  #lastAllocation: unknown[] = [];

  constructor(handle: WebGLTexture) {
    this.handle = handle;
  }

  /** Takes the parameters of `texImage2D`. */
  allocate(parameters: unknown[]): void {
    const [, level, , width, height] = parameters;
    const last = this.#lastAllocation;
    this.#lastAllocation = parameters.slice(0, -1);
    const isSame =
      parameters.length > 6 && this.#lastAllocation.every((one, at) => one === last[at]);
    if (!isSame) this.storage.id = newId();
    const isSized =
      parameters.length > 6 && typeof width === "number" && typeof height === "number";
    if (!isSized || level !== 0) this.size = "unknown";
    else this.size ??= { width, height };
    if (this.size !== "unknown" && (this.size.width !== width || this.size.height !== height))
      this.size = "unknown";
  }

  /** What must be in place before pixels can be written at this mipmap level. */
  allocationOf(level: number): object[] {
    return level ? [this.storage, this.mipmaps] : [this.storage];
  }
}

/** The target to which a texture is bound, for the target that names one of its images. */
export function bindingTarget(target: number): number {
  const isFace =
    target >= GL.TEXTURE_CUBE_MAP_POSITIVE_X && target <= GL.TEXTURE_CUBE_MAP_NEGATIVE_Z;
  return isFace ? GL.TEXTURE_CUBE_MAP : target;
}

/** Follows what is bound to each texture unit, and describes the calls that change a texture. */
export class Textures implements StatePart {
  readonly handles = new Handles<Texture>();
  readonly activeUnit = new Binding(0);
  readonly unitCount: number;
  /** Whether uploads keep their colours premultiplied by alpha. */
  premultiplies = false;
  readonly observers = {
    createTexture: (handle: WebGLTexture) => this.handles.add(handle, new Texture(handle)),
    createSampler: (handle: WebGLSampler) => {
      this.#samplers.add(handle, handle);
      this.#hasSamplers = true;
    },
    texStorage2D: (_: undefined, [target]: [number]) => this.#forgetSize(target),
    copyTexImage2D: (_: undefined, [target]: [number]) => this.#forgetSize(target),
    compressedTexImage2D: (_: undefined, [target]: [number]) => this.#forgetSize(target),
    deleteSampler: (_: undefined, [handle]: [unknown]) => void this.#samplers.remove(handle),
  };
  readonly #samplers = new Handles<WebGLSampler>();
  /** By unit, then in the order of `TARGETS`. */
  readonly #units: Binding<Texture | null>[][] = [];
  readonly #settings: Settings;
  readonly #largestSide: number;
  readonly #targets: number[];
  #hasSamplers = false;

  constructor(gl: Gl, settings: Settings, isWebGl2: boolean) {
    this.#settings = settings;
    this.unitCount = gl.getParameter(GL.MAX_COMBINED_TEXTURE_IMAGE_UNITS);
    this.#largestSide = gl.getParameter(GL.MAX_CUBE_MAP_TEXTURE_SIZE);
    this.#targets = isWebGl2 ? TARGETS : TARGETS.slice(0, 2);
  }

  /** On the active unit. Undefined for an invalid target. */
  #binding(target: number): Binding<Texture | null> | undefined {
    const { value: unit, reads } = this.activeUnit;
    this.#units[unit] ??= this.#targets.map(() => new Binding<Texture | null>(null, reads));
    return this.#units[unit][this.#targets.indexOf(target)];
  }

  /** What a call on this target acts on. */
  bound(target: number): Texture | undefined {
    const texture = this.#binding(target)?.value;
    return texture && !texture.deleted ? texture : undefined;
  }

  /** All that these samplers may read. A sprite batch has many, most of them on one blank texture. */
  sampledBy(samplers: Iterable<number[]>): object[] {
    const reads: object[] = [];
    let last: Texture | undefined;
    for (const units of samplers) {
      for (const unit of units) {
        for (const { value } of this.#units[unit] ?? NO_BINDINGS) {
          if (!value || value === last) continue;
          reads.push(value.storage, value.pixels, value.mipmaps);
          last = value;
        }
      }
    }
    return reads;
  }

  /** The 2D texture on this unit, unless a sampler object may change how it is filtered. */
  plainOn(unit: number): Texture | undefined {
    return (!this.#hasSamplers && this.#units[unit]?.[0]?.value) || undefined;
  }

  #forgetSize(target: number): void {
    const texture = this.bound(target);
    if (texture) texture.size = "unknown";
  }

  /** Its units keep it, as Chromium goes on sampling a deleted texture that a framebuffer holds. */
  delete(handle: unknown): Texture | undefined {
    const texture = this.handles.remove(handle);
    if (texture) texture.deleted = true;
    return texture;
  }

  describerFor(name: string): Describer | undefined {
    const settings = this.#settings;
    switch (name) {
      case "activeTexture":
        return ([id]: [number]) => {
          const unit = (id | 0) - GL.TEXTURE0;
          return unit >= 0 && unit < this.unitCount ? this.activeUnit.set(unit) : undefined;
        };
      case "bindTexture":
        return ([target, handle]: [number, unknown]) => {
          const [binding, texture] = [this.#binding(target), this.handles.get(handle)];
          if (!binding || texture === undefined) return undefined;
          if (!texture || texture.target === target) return binding.set(texture);
          if (texture.target !== undefined) return undefined;
          // The first binding also brings the texture into being.
          texture.target = target;
          binding.set(texture);
          return ALWAYS_LIVE;
        };
      case "bindSampler":
        return (parameters: unknown[]) =>
          this.#samplers.get(parameters[1]) === undefined
            ? undefined
            : settings.effectOf(name, parameters);
      case "texParameteri":
      case "texParameterf":
        return (parameters: [number, number]) => {
          const binding = this.#binding(parameters[0]);
          if (parameters[1] === MAX_ANISOTROPY) this.#forgetSize(parameters[0]);
          return binding && settings.effectOf(name, parameters, binding.value, binding.reads);
        };
      case "pixelStorei":
        return (parameters: [number, number]) => {
          if (parameters[0] === GL.UNPACK_PREMULTIPLY_ALPHA_WEBGL)
            this.premultiplies = (parameters[1] | 0) !== 0;
          return settings.effectOf(name, parameters);
        };
      case "generateMipmap":
        return ([target]: [number]) => {
          const texture = this.bound(target);
          return texture && rewrite(texture.mipmaps, name, [texture.storage, texture.pixels]);
        };
      case "texImage2D":
      case "texSubImage2D":
        return (parameters: [number, number]) => this.#upload(name, parameters);
      default:
        return undefined;
    }
  }

  /** An upload overwrites one with the same arguments and as much data. */
  #upload(name: string, parameters: [target: number, level: number]): Effect | undefined {
    const texture = this.bound(bindingTarget(parameters[0]));
    if (name === "texImage2D") texture?.allocate(parameters);
    const { width = 0, height = 0, length } = Object(parameters.at(-1));
    if (!texture || Math.max(width, height) > this.#largestSide) return undefined;
    // In this form the source decides the size, so one of any size replaces the whole image.
    const resizes = name === "texImage2D" && (parameters.length as number) === 6;
    const key = `${parameters.slice(0, -1)} ${resizes ? "" : [width, height, length]}`;
    if (name === "texImage2D") return rewrite(texture.storage, key, NOTHING);
    return rewrite(texture.pixels, key, texture.allocationOf(parameters[1]));
  }
}

function rewrite(resource: object, key: string, reads: readonly object[]): Effect {
  return new Effect([new Write(resource, "", EVERYWHERE, key)], reads, true);
}
