import { type Area, AreaRead, Effect, EVERYWHERE, type Overwrites, Write } from "../effect.ts";
import { texelsWithin } from "./clamped-read.ts";
import { coverageOf, type VertexRange } from "./coverage.ts";
import type { Attachment, Framebuffer } from "./framebuffers.ts";
import { type Describer, GL } from "./gl.ts";
import type { LinkedProgram } from "./linked-program.ts";
import type { GlState } from "./state.ts";

export const DRAWS =
  /^(draw(Arrays|Elements|RangeElements)|multiDraw|clear$|clearBuffer|blitFrame)/;

const ALL_BUFFERS = GL.COLOR_BUFFER_BIT | GL.DEPTH_BUFFER_BIT | GL.STENCIL_BUFFER_BIT;
const CLEARED_BY: Record<number, number | undefined> = {
  [GL.COLOR]: GL.COLOR_BUFFER_BIT,
  [GL.DEPTH]: GL.DEPTH_BUFFER_BIT,
  [GL.STENCIL]: GL.STENCIL_BUFFER_BIT,
  [GL.DEPTH_STENCIL]: GL.DEPTH_BUFFER_BIT | GL.STENCIL_BUFFER_BIT,
};
const INDEX_BYTES: Record<number, number | undefined> = {
  [GL.UNSIGNED_BYTE]: 1,
  [GL.UNSIGNED_SHORT]: 2,
  [GL.UNSIGNED_INT]: 4,
};

type Numbers = [number, number, number, number];

/** Says which images a draw, a clear or a blit reads and writes. */
export function drawDescriberFor(name: string, state: GlState): Describer | undefined {
  if (name === "clear") return ([buffers]: [number]) => clear(state, buffers);
  if (name.startsWith("clearBuffer"))
    return ([kind, index]: [number, number]) => clear(state, CLEARED_BY[kind] ?? -1, index);
  if (name === "blitFramebuffer") return (parameters: number[]) => blit(state, parameters);
  if (name === "invalidateFramebuffer") {
    return ([target]: [number]) => {
      const framebuffer = state.framebuffers.binding(target)?.value;
      return framebuffer && effectOn(framebuffer, ALL_BUFFERS, EVERYWHERE, () => false, []);
    };
  }
  if (name === "drawArrays") {
    return ([mode, first, count]: Numbers) =>
      first < 0 || count < 0 ? undefined : draw(state, mode, [first, count, 0]);
  }
  if (name === "drawElements") {
    return ([mode, count, type, offset]: Numbers) => {
      const indexBytes = INDEX_BYTES[type] ?? Number.NaN;
      const size = state.vertexArrays.bound.value.indices.value?.size ?? -1;
      if (!(count >= 0 && offset % indexBytes === 0 && offset + count * indexBytes <= size))
        return undefined;
      return draw(state, mode, [offset / indexBytes, count, indexBytes]);
    };
  }
  return DRAWS.test(name) ? ([mode]: [number]) => draw(state, mode) : undefined;
}

/** Whether a `clear` of these buffers leaves nothing of the picture on the screen. */
export function clearsScreen(
  { raster, framebuffers: { screen } }: GlState,
  buffers: number,
): boolean {
  const missed = bufferBits(screen) & ~(buffers & raster.unmaskedBuffers);
  return missed === 0 && raster.clip === EVERYWHERE && screen.drawBuffers[0] === GL.BACK;
}

export function bufferBits({ depth, stencil }: Framebuffer): number {
  const depthBit = depth ? GL.DEPTH_BUFFER_BIT : 0;
  return GL.COLOR_BUFFER_BIT | depthBit | (stencil ? GL.STENCIL_BUFFER_BIT : 0);
}

function draw(state: GlState, mode: number, vertices?: VertexRange): Effect | undefined {
  const { raster, textures, programs, vertexArrays } = state;
  const { value: framebuffer } = state.framebuffers.draw;
  const program = programs.current.value?.linked;
  const isMode = mode >= GL.POINTS && mode <= GL.TRIANGLE_FAN;
  if (!isMode || !program?.succeeded || !vertexArrays.isComplete) return undefined;

  const reads = textures.sampledBy(program.samplers.values());
  let buffers: number = GL.COLOR_BUFFER_BIT;
  if (framebuffer.depth && raster.enabled.has(GL.DEPTH_TEST)) {
    buffers |= GL.DEPTH_BUFFER_BIT;
    reads.push(framebuffer.depth.resource);
  }
  if (framebuffer.stencil && raster.enabled.has(GL.STENCIL_TEST)) {
    buffers |= GL.STENCIL_BUFFER_BIT;
    reads.push(framebuffer.stencil.resource);
  }
  // A wide point or line can reach beyond the viewport.
  const area = mode >= GL.TRIANGLES ? raster.viewport.within(raster.clip) : raster.clip;
  const mayFill = buffers === GL.COLOR_BUFFER_BIT && vertices !== undefined;
  const fills = mayFill && coverageOf(state, mode, vertices);
  // Asked last, since the answer can take a flush.
  const claim = fills && state.canOverwrite ? fills : false;
  const effect = effectOn(framebuffer, buffers, area, () => claim, reads);
  const read = clampedRead(state, program);
  // WebGL refuses a draw that samples its own target.
  if (read && !effect.writes.some(({ resource }) => resource === read.resource)) {
    reads.splice(reads.indexOf(read.resource), 1);
    effect.areaRead = read;
  }
  return effect;
}

function clampedRead({ textures }: GlState, program: LinkedProgram): AreaRead | undefined {
  // Another sampler might be on the same texture.
  if (!program.clamp || program.samplers.size !== 1) return undefined;
  const { sampler, bounds } = program.clamp;
  const texture = textures.plainOn(program.samplers.get(sampler)?.[0] ?? -1);
  const [method, parameters = []] = program.values[program.uniform(bounds).index] ?? [];
  if (method !== "uniform4f" || typeof texture?.size !== "object") return undefined;
  const area = texelsWithin(parameters.slice(1), texture.size.width, texture.size.height);
  return area && new AreaRead(texture.pixels, `${GL.TEXTURE_2D} 0`, area);
}

/** `color` picks one colour attachment. */
function clear(state: GlState, buffers: number, color?: number): Effect | undefined {
  const { clip, unmaskedBuffers, enabled } = state.raster;
  if (buffers & ~ALL_BUFFERS || enabled.has(GL.RASTERIZER_DISCARD)) return undefined;
  // In Chromium, a scissored `clearBuffer` keeps the rest of a new texture from being set to zero.
  if (color !== undefined && clip !== EVERYWHERE) return undefined;
  const replaced = state.canOverwrite ? unmaskedBuffers : 0;
  const overwrites = (bit: number, index: number): boolean =>
    (bit & replaced) !== 0 && index === (color ?? index);
  return effectOn(state.framebuffers.draw.value, buffers, clip, overwrites, []);
}

/** A blit skips pixels whose source is out of bounds, so it overwrites only one just like it. */
function blit(state: GlState, parameters: number[]): Effect {
  const { raster, framebuffers } = state;
  const { colors, depth, stencil, id } = framebuffers.read.value;
  const reads = [...colors, depth, stencil].flatMap((image) =>
    image ? [image.resource, ...image.allocation] : [],
  );
  const key = state.canOverwrite && `${id} ${parameters} ${Object.values(raster.clip)}`;
  return effectOn(framebuffers.draw.value, Number(parameters[8]), raster.clip, () => key, reads);
}

function effectOn(
  { colors, depth, stencil, drawBuffers }: Framebuffer,
  buffers: number,
  area: Area,
  overwrites: (bufferBit: number, index: number) => Overwrites,
  reads: object[],
): Effect {
  const writes: Write[] = [];
  function add(image: Attachment | undefined, bit: number, index: number): void {
    if (!image) return;
    // Any attachment without storage makes the whole framebuffer unusable.
    for (const resource of image.allocation) reads.push(resource);
    if (!(buffers & bit) || (bit === GL.COLOR_BUFFER_BIT && !drawBuffers[index])) return;
    writes.push(new Write(image.resource, image.part, area, overwrites(bit, index)));
  }
  for (let index = 0; index < colors.length; index++)
    add(colors[index], GL.COLOR_BUFFER_BIT, index);
  add(depth, GL.DEPTH_BUFFER_BIT, 0);
  add(stencil, GL.STENCIL_BUFFER_BIT, 0);
  return new Effect(writes, reads, true);
}
