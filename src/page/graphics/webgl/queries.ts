import type { Area } from "../effect.ts";
import { GL } from "./gl.ts";
import type { GlState } from "./state.ts";

/** Calls that no queued call can change, and that change none. */
export const INDEPENDENT =
  /^(create|isContextLost|getContextAttributes|getSupported|shaderSource|(compile|attach|detach|delete)Shader|bindAttribLocation|getShader|getProgram|getAttachedShaders|getActive(Attrib|Uniform)$|get(Attrib|Uniform|FragData)Location|getUniform(BlockIndex|Indices)|getInternalformatParameter|(get|is)Query|(fence|clientWait|is|delete)Sync|getSyncParameter)/;

const FIXED_NAMES = /^(MAX_|ALIASED_|VERSION|VENDOR|RENDERER|SHADING_|UNIFORM_BUFFER_OFFSET)/;
/** From extensions: the most anisotropy, and the unmasked vendor and renderer. */
const FIXED_IDS = [0x84ff, 0x9245, 0x9246];
let fixed: Set<unknown> | undefined;

const CAPABILITIES: unknown[] = [
  ...[GL.BLEND, GL.CULL_FACE, GL.DEPTH_TEST, GL.DITHER, GL.POLYGON_OFFSET_FILL],
  ...[GL.SAMPLE_ALPHA_TO_COVERAGE, GL.SAMPLE_COVERAGE, GL.SCISSOR_TEST, GL.STENCIL_TEST],
];

/** Whether this parameter of `getParameter` is the same for the life of a context. */
export function isFixed(id: unknown): boolean {
  fixed ??= new Set([
    ...FIXED_IDS,
    ...Object.entries(GL).flatMap(([name, value]) => (FIXED_NAMES.test(name) ? [value] : [])),
  ]);
  return fixed.has(id);
}

/** What `isEnabled` would give. Undefined if our copy of the state does not know. */
export function capabilityOf({ raster }: GlState, id: unknown): boolean | undefined {
  return CAPABILITIES.includes(id) ? raster.enabled.has(id as number) : undefined;
}

/** What `getParameter` would give. Undefined if our copy of the state does not know. */
export function parameterOf(state: GlState, id: unknown): unknown {
  const { raster, textures, buffers, vertexArrays, framebuffers, programs, isWebGl2 } = state;
  switch (id) {
    case GL.ACTIVE_TEXTURE:
      return GL.TEXTURE0 + textures.activeUnit.value;
    case GL.TEXTURE_BINDING_2D:
      return textures.bound(GL.TEXTURE_2D)?.handle ?? null;
    case GL.TEXTURE_BINDING_CUBE_MAP:
      return textures.bound(GL.TEXTURE_CUBE_MAP)?.handle ?? null;
    case GL.UNPACK_PREMULTIPLY_ALPHA_WEBGL:
      return textures.premultiplies;
    case GL.CURRENT_PROGRAM:
      return programs.current.value?.handle ?? null;
    case GL.ARRAY_BUFFER_BINDING:
      return buffers.vertices.value?.handle ?? null;
    case GL.ELEMENT_ARRAY_BUFFER_BINDING:
      return vertexArrays.bound.value.indices.value?.handle ?? null;
    case GL.VERTEX_ARRAY_BINDING:
      return vertexArrays.bound.value.handle ?? (isWebGl2 ? null : undefined);
    case GL.FRAMEBUFFER_BINDING:
      return framebuffers.draw.value.handle;
    case GL.READ_FRAMEBUFFER_BINDING:
      return isWebGl2 ? framebuffers.read.value.handle : undefined;
    case GL.VIEWPORT:
      return boxOf(raster.viewport);
    case GL.SCISSOR_BOX:
      return boxOf(raster.scissor);
    case GL.COLOR_WRITEMASK:
      return raster.last.colorMask.slice(0, 4).map(Boolean);
    case GL.DEPTH_WRITEMASK:
      return Boolean(raster.last.depthMask[0]);
    default:
      return capabilityOf(state, id);
  }
}

function boxOf({ left, bottom, right, top }: Area): Int32Array {
  return Int32Array.of(left, bottom, right - left, top - bottom);
}
