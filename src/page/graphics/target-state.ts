type Gl = WebGLRenderingContext | WebGL2RenderingContext;

/** The parameters of each call that decides what `clear` does. */
export type ClearSettings = Readonly<Record<string, unknown[]>>;

/** As a new context has them, and as the browser clears. */
export const FIRST_SETTINGS: ClearSettings = {
  clearColor: [0, 0, 0, 0],
  clearDepth: [1],
  clearStencil: [0],
  colorMask: [true, true, true, true],
  depthMask: [true],
  stencilMask: [0xff],
};

/** Follows where draws go and what a clear does. To ask the context would run the calls put off. */
export class TargetState {
  drawsOnScreen = true;
  readsScreen = true;
  readonly #gl: WebGL2RenderingContext;
  readonly #allBuffers: number;
  #settings = { ...FIRST_SETTINGS };
  #scissors = false;

  constructor(gl: Gl) {
    this.#gl = gl as WebGL2RenderingContext;
    const { depth, stencil } = gl.getContextAttributes() ?? {};
    this.#allBuffers =
      gl.COLOR_BUFFER_BIT |
      (depth ? gl.DEPTH_BUFFER_BIT : 0) |
      (stencil ? gl.STENCIL_BUFFER_BIT : 0);
  }

  reset(): void {
    this.#settings = { ...FIRST_SETTINGS };
    this.#scissors = false;
    this.drawsOnScreen = this.readsScreen = true;
  }

  /** What must hear of each call of this method, if anything must. */
  trackerFor(name: string): ((parameters: unknown[]) => void) | undefined {
    const { READ_FRAMEBUFFER, DRAW_FRAMEBUFFER, SCISSOR_TEST } = this.#gl;
    if (name === "bindFramebuffer") {
      return ([target, framebuffer]) => {
        if (target !== READ_FRAMEBUFFER) this.drawsOnScreen = !framebuffer;
        if (target !== DRAW_FRAMEBUFFER) this.readsScreen = !framebuffer;
      };
    }
    if (name === "enable" || name === "disable") {
      return ([capability]) => {
        if (capability === SCISSOR_TEST) this.#scissors = name === "enable";
      };
    }
    if (!(name in FIRST_SETTINGS)) return undefined;
    return (parameters) => {
      this.#settings[name] = parameters;
    };
  }

  /** The present settings, if a `clear` of these buffers leaves nothing of the picture. */
  wiping(buffers: number): ClearSettings | undefined {
    const { colorMask, depthMask, stencilMask } = this.#settings;
    const wipes =
      (buffers & this.#allBuffers) === this.#allBuffers &&
      !this.#scissors &&
      Boolean(colorMask?.every(Boolean) && depthMask?.[0]) &&
      (Number(stencilMask?.[0]) & 0xff) === 0xff;
    return wipes ? { ...this.#settings } : undefined;
  }

  /** Clears the whole picture with `settings`, and puts the game's own back. */
  wipe(settings: ClearSettings): void {
    const gl = this.#gl;
    const [own, scissors] = [{ ...this.#settings }, this.#scissors];
    const set = (wanted: ClearSettings): void => {
      for (const [name, values] of Object.entries(wanted)) Reflect.get(gl, name)(...values);
    };
    set(settings);
    if (scissors) gl.disable(gl.SCISSOR_TEST);
    gl.clear(this.#allBuffers);
    if (scissors) gl.enable(gl.SCISSOR_TEST);
    set(own);
  }
}
