/**
 * Runs a game's vertex shader for a few vertices, and reads `gl_Position` back by transform feedback.
 * It uses a context of its own, because the game's is behind by all that is queued.
 */
import { GL, type Gl } from "./gl.ts";
import type { LinkedProgram, UniformValue } from "./linked-program.ts";
import { unpatched } from "./patch-webgl.ts";
import type { Position } from "./triangles.ts";

interface Copy {
  handle: WebGLProgram;
  /** `from` is the place in the game's program. */
  attributes: { from: number; location: number }[];
  uniforms: { from: number; location: WebGLUniformLocation | null }[];
  /** By their inputs, since each run waits for the GPU. */
  results: Map<string, Position[] | undefined>;
}

const MOST_RESULTS = 4096;

/** Null where the browser will not give one. */
let context: Gl | null | undefined;
const copies = new WeakMap<LinkedProgram, Copy | undefined>();

/** Undefined if the shader needs any input that we do not have. */
export function runVertexShader(
  program: LinkedProgram,
  values: readonly (UniformValue | undefined)[],
  vertices: number[],
  attributeAt: (location: number, vertex: number) => number[] | undefined,
): Position[] | undefined {
  if (context === undefined) context = createContext();
  const gl = context;
  if (gl && !copies.has(program)) copies.set(program, compile(gl, program));
  const copy = copies.get(program);
  if (!gl || !copy) return undefined;
  const inputs = vertices.map((vertex) =>
    copy.attributes.map(({ from }) => attributeAt(from, vertex)),
  );
  const uniforms = copy.uniforms.map(({ from }) => values[from]);
  if (inputs.flat().includes(undefined) || uniforms.includes(undefined)) return undefined;

  const key = `${vertices};${inputs};${uniforms.map((value) => value?.[1].slice(1))}`;
  if (copy.results.has(key)) return copy.results.get(key);
  if (copy.results.size >= MOST_RESULTS) copy.results.clear();

  gl.useProgram(copy.handle);
  for (const [at, { location }] of copy.uniforms.entries()) {
    const [method, parameters] = uniforms[at] as UniformValue;
    Reflect.get(gl, method)(location, ...parameters.slice(1));
  }
  const output = new Float32Array(4 * vertices.length);
  gl.bufferData(GL.TRANSFORM_FEEDBACK_BUFFER, output, GL.STREAM_COPY);
  gl.beginTransformFeedback(GL.POINTS);
  for (const [index, vertex] of vertices.entries()) {
    for (const [at, { location }] of copy.attributes.entries()) {
      const [x = 0, y = 0, z = 0, w = 1] = inputs[index]?.[at] ?? [];
      gl.vertexAttrib4f(location, x, y, z, w);
    }
    gl.drawArrays(GL.POINTS, vertex, 1);
  }
  gl.endTransformFeedback();
  gl.getBufferSubData(GL.TRANSFORM_FEEDBACK_BUFFER, 0, output);
  const positions = vertices.map((_, at) => output.subarray(4 * at, 4 * at + 4) as never);
  copy.results.set(key, gl.getError() === GL.NO_ERROR ? positions : undefined);
  return copy.results.get(key);
}

function createContext(): Gl | null {
  const made = new OffscreenCanvas(1, 1).getContext("webgl2", { antialias: false, depth: false });
  const gl = made && unpatched(made);
  gl?.enable(GL.RASTERIZER_DISCARD);
  gl?.bindBufferBase(GL.TRANSFORM_FEEDBACK_BUFFER, 0, gl.createBuffer());
  return gl;
}

function compile(gl: Gl, program: LinkedProgram): Copy | undefined {
  const { vertexSource } = program;
  // The copy has none of the game's textures.
  if (/\bsampler|[iu]sampler/.test(vertexSource)) return undefined;
  const version = /^\s*#version 300 es/.exec(vertexSource)?.[0].trim() ?? "";
  const handle = gl.createProgram();
  const sources = [
    [GL.VERTEX_SHADER, vertexSource],
    [GL.FRAGMENT_SHADER, `${version}\nvoid main() {}`],
  ] as const;
  for (const [type, source] of sources) {
    const shader = gl.createShader(type);
    if (!shader) return undefined;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(handle, shader);
  }
  gl.transformFeedbackVaryings(handle, ["gl_Position"], GL.INTERLEAVED_ATTRIBS);
  gl.linkProgram(handle);
  if (!gl.getProgramParameter(handle, GL.LINK_STATUS)) return undefined;

  const list = (
    count: number,
    get: (handle: WebGLProgram, at: number) => unknown,
  ): WebGLActiveInfo[] =>
    Array.from(
      { length: gl.getProgramParameter(handle, count) },
      (_, at) => get(handle, at) as WebGLActiveInfo,
    );
  const attributes = list(GL.ACTIVE_ATTRIBUTES, gl.getActiveAttrib).filter(
    ({ name }) => !name.startsWith("gl_"),
  );
  const uniforms = list(GL.ACTIVE_UNIFORMS, gl.getActiveUniform);
  // Arrays and matrix attributes are set in pieces, which we do not put together.
  const isMatrix = ({ type }: WebGLActiveInfo): boolean => type > GL.FLOAT_VEC4;
  if (attributes.some(isMatrix) || uniforms.some(({ name }) => name.endsWith("]")))
    return undefined;
  return {
    handle,
    attributes: attributes.map(({ name }) => ({
      from: program.attributeLocation(name),
      location: gl.getAttribLocation(handle, name),
    })),
    uniforms: uniforms.map(({ name }) => ({
      from: program.uniform(name).index,
      location: gl.getUniformLocation(handle, name),
    })),
    results: new Map(),
  };
}
