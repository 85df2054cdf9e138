/**
 * Filters and post-processing often draw into a texture that they never clear. Each pass replaces the
 * last with an opaque quad over the viewport, and unless we know that, every frame's draws stay live.
 *
 * Only the vertex shader knows where the quad lies. So a draw that could be such a pass keeps its
 * inputs, and if an earlier draw's fate comes to depend on it, `vertex-runner.ts` works out its corners.
 */
import { GL } from "./gl.ts";
import type { GlState } from "./state.ts";
import { coversViewport } from "./triangles.ts";
import type { Attribute } from "./vertex-arrays.ts";
import { runVertexShader } from "./vertex-runner.ts";

/** `indexBytes` is 0 for a draw without indices. */
export type VertexRange = [first: number, count: number, indexBytes: number];

/** By mode: the vertices of the first two triangles. */
const TRIANGLES: Record<number, number[] | undefined> = {
  [GL.TRIANGLES]: [0, 1, 2, 3, 4, 5],
  [GL.TRIANGLE_STRIP]: [0, 1, 2, 2, 1, 3],
  [GL.TRIANGLE_FAN]: [0, 1, 2, 0, 2, 3],
};
/** With any of these, a pixel can keep something of what it had. */
const KEEPS_PIXELS = [
  GL.BLEND,
  GL.RASTERIZER_DISCARD,
  GL.SAMPLE_COVERAGE,
  GL.SAMPLE_ALPHA_TO_COVERAGE,
];

/** For a draw with no depth or stencil test. The function says whether it replaces its whole viewport. */
export function coverageOf(
  state: GlState,
  mode: number,
  [first, count, indexBytes]: VertexRange,
): false | (() => boolean) {
  const { enabled, last, viewport } = state.raster;
  const { handle, colors } = state.framebuffers.draw.value;
  if (count > 6 || !handle || KEEPS_PIXELS.some((id) => enabled.has(id))) return false;
  const [program, order] = [state.programs.current.value?.linked, TRIANGLES[mode]];
  if (!program || program.mayDiscard || !order || colors.length !== 1) return false;
  const culls = enabled.has(GL.CULL_FACE);
  if (culls && (last.cullFace[0] !== GL.BACK || last.frontFace[0] !== GL.CCW)) return false;
  if (!last.colorMask.every(Boolean)) return false;

  const array = state.vertexArrays.bound.value;
  const indices = array.indices.value?.bytes;
  const attributes = array.attributes.slice();
  const contents = attributes.map((attribute) => attribute?.buffer?.bytes);
  const uniforms = program.values.slice();

  function covers(): boolean {
    if (!program || (indexBytes && !indices)) return false;
    const vertices = Array.from({ length: count }, (_, at) =>
      indexBytes ? indexAt(indices as Uint8Array, first + at, indexBytes) : first + at,
    );
    const positions = runVertexShader(program, uniforms, vertices, (location, vertex) =>
      floatsOf(attributes[location], contents[location], vertex),
    );
    const corners = order?.map((at) => positions?.[at]) ?? [];
    const size = { width: viewport.right - viewport.left, height: viewport.top - viewport.bottom };
    return coversViewport([corners.slice(0, 3), corners.slice(3)], size, culls);
  }
  let answer: boolean | undefined;
  return () => {
    answer ??= covers();
    return answer;
  };
}

function indexAt(bytes: Uint8Array, at: number, indexBytes: number): number {
  const own = bytes.subarray(at * indexBytes, (at + 1) * indexBytes);
  return own.reduceRight((index, byte) => index * 256 + byte, 0);
}

/** Undefined unless the attribute comes from an array of floats whose contents we know. */
function floatsOf(
  { enabled, divisor, pointer = [] }: Attribute = {},
  bytes: Uint8Array | undefined,
  vertex: number,
): number[] | undefined {
  const [, size = 0, type, , stride, offset = 0] = pointer;
  const start = offset + vertex * (stride || size * 4);
  if (!enabled || divisor || type !== GL.FLOAT || !bytes) return undefined;
  if (!(start + size * 4 <= bytes.length)) return undefined;
  return [...new Float32Array(bytes.slice(start, start + size * 4).buffer)];
}
