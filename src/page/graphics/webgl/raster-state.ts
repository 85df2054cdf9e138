import { Area, EVERYWHERE } from "../effect.ts";
import { type Describer, GL, type Gl, type StatePart } from "./gl.ts";
import { NOTHING, type Settings } from "./settings.ts";

/** The arguments of each call that decides what `clear` does, as a new context has them. */
export const CLEAR_DEFAULTS = {
  clearColor: [0, 0, 0, 0] as unknown[],
  clearDepth: [1] as unknown[],
  clearStencil: [0] as unknown[],
  colorMask: [true, true, true, true] as unknown[],
  depthMask: [true] as unknown[],
  stencilMaskSeparate: [GL.FRONT, 0xff] as unknown[],
};

/** Setters that take any numbers, so that each call overwrites the last. */
const ANY_VALUE = /^(clear(Color|Depth|Stencil)|(color|depth)Mask|blendColor|polygonOffset)$/;
/** Setters that only an identical call overwrites. */
const SAME_CALL =
  /^(blend(Func|Equation)(Separate)?|stencil(Func|Op)(Separate)?|depth(Func|Range)|cullFace|frontFace|lineWidth|sampleCoverage|hint|flush|finish)$/;

/** The settings that decide which pixels a draw or a clear reaches. */
export class RasterState implements StatePart {
  readonly enabled = new Set<number>([GL.DITHER]);
  /** The arguments of the latest call of each of these. */
  readonly last = {
    ...CLEAR_DEFAULTS,
    cullFace: [GL.BACK] as unknown[],
    frontFace: [GL.CCW] as unknown[],
  };
  viewport: Area;
  scissor: Area;
  readonly #settings: Settings;
  readonly #largestViewport: ArrayLike<number>;

  constructor(gl: Gl, settings: Settings) {
    this.#settings = settings;
    this.viewport = areaOf(gl.getParameter(GL.VIEWPORT) ?? []);
    this.scissor = areaOf(gl.getParameter(GL.SCISSOR_BOX) ?? []);
    this.#largestViewport = gl.getParameter(GL.MAX_VIEWPORT_DIMS) ?? [];
  }

  /** Nothing is drawn or cleared outside this. */
  get clip(): Area {
    return this.enabled.has(GL.SCISSOR_TEST) ? this.scissor : EVERYWHERE;
  }

  /** Of the buffer bits of `clear`, those whose write mask lets everything through. */
  get unmaskedBuffers(): number {
    const { colorMask, depthMask, stencilMaskSeparate } = this.last;
    return (
      (colorMask.every(Boolean) ? GL.COLOR_BUFFER_BIT : 0) |
      (depthMask[0] ? GL.DEPTH_BUFFER_BIT : 0) |
      ((Number(stencilMaskSeparate[1]) & 0xff) === 0xff ? GL.STENCIL_BUFFER_BIT : 0)
    );
  }

  describerFor(name: string): Describer | undefined {
    const settings = this.#settings;
    if (name === "enable" || name === "disable") {
      return (parameters: [number]) => {
        if (name === "enable") this.enabled.add(parameters[0]);
        else this.enabled.delete(parameters[0]);
        return settings.effectOf(name, parameters);
      };
    }
    if (name === "viewport" || name === "scissor") {
      return (box: number[]) => {
        const area = areaOf(box, name === "viewport" ? this.#largestViewport : []);
        if (area.right < area.left || area.top < area.bottom) return undefined;
        this[name] = area;
        return settings.effectOf(name, NOTHING);
      };
    }
    if (name === "stencilMask" || name === "stencilMaskSeparate") {
      return (parameters: number[]) => {
        const [face, mask] = name === "stencilMask" ? [GL.FRONT, parameters[0]] : parameters;
        // A clear uses the front mask alone.
        if (face === GL.FRONT || face === GL.FRONT_AND_BACK)
          this.last.stencilMaskSeparate = [GL.FRONT, mask];
        return settings.effectOf(name, parameters);
      };
    }
    const anyValue = ANY_VALUE.test(name);
    if (!anyValue && !SAME_CALL.test(name)) return undefined;
    const isFollowed = Object.hasOwn(this.last, name);
    return (parameters: unknown[]) => {
      if (isFollowed) this.last[name as keyof RasterState["last"]] = parameters;
      return settings.effectOf(name, anyValue ? NOTHING : parameters);
    };
  }
}

/** From x, y, width and height, which WebGL truncates to integers. */
function areaOf(box: ArrayLike<number>, largest: ArrayLike<number> = []): Area {
  const left = Number(box[0]) | 0;
  const bottom = Number(box[1]) | 0;
  const right = left + Math.min(Number(box[2]) | 0, largest[0] ?? Infinity);
  const top = bottom + Math.min(Number(box[3]) | 0, largest[1] ?? Infinity);
  return new Area(left, bottom, right, top);
}
