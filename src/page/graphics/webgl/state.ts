import { Buffers } from "./buffers.ts";
import { Framebuffers } from "./framebuffers.ts";
import type { Describer, Gl, Observer, StatePart } from "./gl.ts";
import { Programs } from "./programs.ts";
import { RasterState } from "./raster-state.ts";
import { Settings } from "./settings.ts";
import { Textures } from "./textures.ts";
import { VertexArrays } from "./vertex-arrays.ts";

/** Our copy of a context's state, as of the game's latest call. The context itself may be behind. */
export class GlState {
  readonly isWebGl2: boolean;
  readonly raster: RasterState;
  readonly textures: Textures;
  readonly framebuffers: Framebuffers;
  readonly buffers: Buffers;
  readonly vertexArrays: VertexArrays;
  readonly programs: Programs;
  readonly #flush: (cause: string) => void;
  readonly #parts: StatePart[];

  /** `gl` must have the browser's own methods. `flush` lets the context catch up. */
  constructor(gl: Gl, isWebGl2: boolean, flush: (cause: string) => void) {
    this.#flush = flush;
    const settings = new Settings();
    this.isWebGl2 = isWebGl2;
    this.raster = new RasterState(gl, settings);
    this.textures = new Textures(gl, settings, isWebGl2);
    this.framebuffers = new Framebuffers(gl, settings, this.textures, isWebGl2);
    this.buffers = new Buffers(settings, () => this.vertexArrays.bound.value.indices, isWebGl2);
    this.vertexArrays = new VertexArrays(settings, this.buffers.vertices);
    this.programs = new Programs(gl, settings, this.textures.unitCount);
    const { raster, textures, framebuffers, buffers, vertexArrays, programs } = this;
    this.#parts = [raster, textures, framebuffers, buffers, vertexArrays, programs];
  }

  get canOverwrite(): boolean {
    return this.framebuffers.canOverwrite(this.#flush);
  }

  describerFor(name: string): Describer | undefined {
    return this.#parts.map((part) => part.describerFor(name)).find(Boolean);
  }

  observerFor(name: string): Observer | undefined {
    return this.#parts.map(({ observers }) => observers?.[name]).find(Boolean);
  }
}
