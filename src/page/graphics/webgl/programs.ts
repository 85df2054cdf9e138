import type { Effect } from "../effect.ts";
import { type Describer, GL, type Gl, Handles, type StatePart } from "./gl.ts";
import { LinkedProgram, type Uniform } from "./linked-program.ts";
import { Binding, NOTHING, type Settings } from "./settings.ts";

interface Program {
  readonly handle: WebGLProgram;
  linked: LinkedProgram | undefined;
  /** Queued calls may depend on it. */
  used: boolean;
}

/** Follows the current program and its uniforms. */
export class Programs implements StatePart {
  readonly handles = new Handles<Program>();
  readonly current = new Binding<Program | null>(null);
  readonly observers = {
    createShader: (shader: WebGLShader, [type]: [number]) => {
      if (shader && type === GL.VERTEX_SHADER) this.#vertexShaders.add(shader);
    },
    createProgram: (handle: WebGLProgram) =>
      this.handles.add(handle, { handle, linked: undefined, used: false }),
    deleteProgram: (_: undefined, [handle]: [unknown]) => void this.handles.remove(handle),
    linkProgram: (_: undefined, [handle]: [WebGLProgram]) => {
      const program = this.handles.get(handle);
      if (program) program.linked = new LinkedProgram(this.#gl, handle, this.#vertexShaders);
    },
    getUniformLocation: (location: object | null, [handle, name]: [unknown, string]) => {
      // A deleted program lives on for as long as it is current.
      const { value: current } = this.current;
      const program = current?.handle === handle ? current : this.handles.get(handle);
      if (location && program?.linked)
        this.#locations.add(location, program.linked.uniform(String(name)));
    },
  };
  readonly #locations = new Handles<Uniform>();
  readonly #vertexShaders = new WeakSet<WebGLShader>();
  readonly #gl: Gl;
  readonly #settings: Settings;
  readonly #unitCount: number;

  constructor(gl: Gl, settings: Settings, unitCount: number) {
    this.#gl = gl;
    this.#settings = settings;
    this.#unitCount = unitCount;
  }

  describerFor(name: string): Describer | undefined {
    if (name === "useProgram") {
      return ([handle]: [unknown]) => {
        const program = this.handles.get(handle);
        if (program === undefined || (program && !program.linked?.succeeded)) return undefined;
        if (program) program.used = true;
        return this.current.set(program);
      };
    }
    if (name === "uniformBlockBinding") {
      return (parameters: unknown[]) => {
        const program = this.handles.get(parameters[0]);
        if (program) program.used = true;
        return program ? this.#settings.effectOf(name, parameters) : undefined;
      };
    }
    if (!/^uniform(Matrix)?\d/.test(name)) return undefined;
    const setsSamplers = name === "uniform1i" || name === "uniform1iv";
    return (parameters: unknown[]) => this.#setUniform(name, parameters, setsSamplers);
  }

  #setUniform(name: string, parameters: unknown[], setsSamplers: boolean): Effect | undefined {
    const uniform = this.#locations.get(parameters[0]);
    // WebGL ignores a null location.
    if (!uniform) return uniform === null ? this.#settings.effectOf(name, NOTHING) : undefined;
    const { value: current, reads } = this.current;
    const linked = current?.linked;
    const isCurrent = uniform.program === linked;
    const data = parameters[parameters.length - 1];
    if (isCurrent && setsSamplers && !linked.setUnits(uniform, data, this.#unitCount))
      return undefined;
    // With the same method, program and shape, a call fails only if the one that it replaces did.
    const shape = shapeOf(parameters);
    const last = isCurrent ? linked.values[uniform.index] : undefined;
    const repeats = last && last[0] === name && shapeOf(last[1]) === shape;
    const effect = repeats
      ? last[2]
      : this.#settings.effectOf(name, [uniform, shape], linked, reads);
    if (isCurrent) linked.values[uniform.index] = [name, parameters, effect];
    return effect;
  }
}

/** The length of a call's list, and negative for a transposed matrix. */
function shapeOf(parameters: unknown[]): number {
  const data = parameters[parameters.length - 1];
  if (typeof data !== "object" || !data) return 0;
  return parameters[1] === true ? -(data as number[]).length : (data as number[]).length;
}
