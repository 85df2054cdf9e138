import type { Effect } from "../effect.ts";
import { type Clamp, findClamp } from "./clamped-read.ts";
import { GL, type Gl } from "./gl.ts";

export interface Uniform {
  readonly program: LinkedProgram;
  /** Its place in the program's `values`. */
  readonly index: number;
  /** Without any index: `lights` for `lights[2]`. */
  readonly name: string;
  readonly element: number;
}

/** The latest call that set a uniform. */
export type UniformValue = readonly [method: string, parameters: unknown[], effect: Effect];

const SAMPLER_TYPES = new Set<number>([
  ...[GL.SAMPLER_2D, GL.SAMPLER_3D, GL.SAMPLER_CUBE, GL.SAMPLER_2D_ARRAY],
  ...[GL.SAMPLER_2D_SHADOW, GL.SAMPLER_CUBE_SHADOW, GL.SAMPLER_2D_ARRAY_SHADOW],
  ...[GL.INT_SAMPLER_2D, GL.INT_SAMPLER_3D, GL.INT_SAMPLER_CUBE, GL.INT_SAMPLER_2D_ARRAY],
  ...[GL.UNSIGNED_INT_SAMPLER_2D, GL.UNSIGNED_INT_SAMPLER_3D],
  ...[GL.UNSIGNED_INT_SAMPLER_CUBE, GL.UNSIGNED_INT_SAMPLER_2D_ARRAY],
]);

/** The result of one `linkProgram`. It asks WebGL only once it is used, as asking awaits the link. */
export class LinkedProgram {
  readonly vertexSource: string = "";
  /** Whether the shaders may leave out pixels that a triangle covers. */
  readonly mayDiscard: boolean = false;
  readonly clamp: Clamp | undefined;
  readonly values: (UniformValue | undefined)[] = [];
  readonly #uniforms = new Map<string, Uniform>();
  readonly #gl: Gl;
  readonly #handle: WebGLProgram;
  #succeeded: boolean | undefined;
  #samplers: Map<string, number[]> | undefined;

  constructor(gl: Gl, handle: WebGLProgram, vertexShaders: WeakSet<WebGLShader>) {
    this.#gl = gl;
    this.#handle = handle;
    let fragmentSource = "";
    for (const shader of gl.getAttachedShaders(handle) ?? []) {
      const source = gl.getShaderSource(shader) ?? "";
      if (vertexShaders.has(shader)) this.vertexSource = source;
      else fragmentSource = source;
      if (!source || /discard|gl_SampleMask|Distance\b/.test(source)) this.mayDiscard = true;
    }
    if (this.vertexSource) this.clamp = findClamp(this.vertexSource, fragmentSource);
  }

  get succeeded(): boolean {
    this.#succeeded ??= Boolean(this.#gl.getProgramParameter(this.#handle, GL.LINK_STATUS));
    return this.#succeeded;
  }

  /** The texture unit of each element of each sampler. */
  get samplers(): Map<string, number[]> {
    if (this.#samplers) return this.#samplers;
    this.#samplers = new Map();
    const count = this.#gl.getProgramParameter(this.#handle, GL.ACTIVE_UNIFORMS);
    for (let index = 0; index < count; index++) {
      const active = this.#gl.getActiveUniform(this.#handle, index);
      if (active && SAMPLER_TYPES.has(active.type))
        this.#samplers.set(this.uniform(active.name).name, Array(active.size).fill(0));
    }
    return this.#samplers;
  }

  attributeLocation(name: string): number {
    return this.#gl.getAttribLocation(this.#handle, name);
  }

  /** One record for each name, though WebGL gives a new location each time that it is asked. */
  uniform(fullName: string): Uniform {
    let uniform = this.#uniforms.get(fullName);
    if (!uniform) {
      const [, name = "", element = 0] = /^(.*?)(?:\[(\d+)\])?$/s.exec(fullName) ?? [];
      uniform = { program: this, index: this.#uniforms.size, name, element: Number(element) };
      this.#uniforms.set(fullName, uniform);
    }
    return uniform;
  }

  /** Notes an integer or a list of them, if the uniform is a sampler. False if WebGL will refuse it. */
  setUnits({ name, element }: Uniform, data: unknown, unitCount: number): boolean {
    const units = this.samplers.get(name);
    if (!units) return true;
    const list = typeof data === "object" && data ? [...(data as number[])] : [data as number];
    const given = list.slice(0, units.length - element).map((unit) => unit | 0);
    if (given.some((unit) => unit < 0 || unit >= unitCount)) return false;
    units.splice(element, given.length, ...given);
    return true;
  }
}
