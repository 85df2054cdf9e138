import { Signal } from "../../signal.ts";
import { CallQueue, type GlMethod } from "./call-queue.ts";
import { snapshot, snapshotUniform, snapshotUpload } from "./snapshot.ts";

type Gl = WebGLRenderingContext | WebGL2RenderingContext;

const DRAWS =
  /^(draw(Arrays|Elements|RangeElements)|multiDraw|clear$|clearBuffer|blitFramebuffer|invalidate)/;
/** Calls that return nothing and read no pixels, so they can wait behind a draw. */
const SETTERS =
  /^(activeTexture|bind(?!Attrib)|blend|buffer(Sub)?Data|clear|colorMask|cullFace|delete|depth|disable|drawBuffers|enable|flush|framebuffer|frontFace|lineWidth|pixelStorei|polygonOffset|readBuffer|sample|scissor|stencil|texParameter|uniform|useProgram|vertexAttrib|viewport)/;
/** Which of an upload's three parameters is its data. A range of the data may follow them. */
const UPLOADS: Record<string, number> = { bufferData: 1, bufferSubData: 2 };
/** Calls whose answer no earlier call changes. */
const INDEPENDENT = /^(create|isContextLost|getContextAttributes|getSupportedExtensions)/;
/** The state that decides what `clear` does, as a new context has it. */
const CLEAR_STATE: Record<string, unknown[]> = {
  clearColor: [0, 0, 0, 0],
  clearDepth: [1],
  clearStencil: [0],
  colorMask: [true, true, true, true],
  depthMask: [true],
  stencilMask: [0xff],
};
const TRACKED = /^(bindFramebuffer|enable|disable)$/;

export interface DrawPolicy {
  /** Whether draws may be put off now. */
  lazy(): boolean;
  /** Whether the texture being drawn into is read by this frame's picture and by nothing later. */
  scratch(): boolean;
}

/**
 * A WebGL context whose drawing buffer the browser has been told to preserve, so that it can be read
 * at any time. Where the game expects the browser to clear it between frames, this does.
 */
export class Surface {
  /** Nothing has been drawn since the buffer was made. */
  blank = true;
  readonly queue = new CallQueue();
  /** The picture is about to be drawn over or thrown away. */
  readonly changing = new Signal();
  readonly #gl: Gl;
  readonly #policy: DrawPolicy | undefined;
  readonly #clearsItself: boolean;
  readonly #allBuffers: number;
  readonly #extensions = new WeakSet<object>();
  #clearState = { ...CLEAR_STATE };
  #scissors = false;
  #drawsOnScreen = true;
  #readsScreen = true;
  #presented = false;
  /** While this frame's latest draw is a clear of the whole picture: the state that it had. */
  #wipedWith: typeof CLEAR_STATE | undefined;

  /** Without a policy, nothing is put off. */
  constructor(gl: Gl, gamePreserves: boolean, policy?: DrawPolicy) {
    this.#gl = gl;
    this.#policy = policy;
    this.#clearsItself = !gamePreserves;
    const { depth, stencil } = gl.getContextAttributes() ?? {};
    this.#allBuffers =
      gl.COLOR_BUFFER_BIT |
      (depth ? gl.DEPTH_BUFFER_BIT : 0) |
      (stencil ? gl.STENCIL_BUFFER_BIT : 0);
    this.#wrap(gl);
    gl.canvas.addEventListener("webglcontextlost", () => this.#reset());
  }

  frameEnded(): void {
    this.#presented = true;
    this.#wipedWith = undefined;
    this.queue.endScratch();
  }

  #reset(): void {
    this.queue.discard();
    this.#clearState = { ...CLEAR_STATE };
    this.#scissors = false;
    this.blank = this.#drawsOnScreen = this.#readsScreen = true;
  }

  #wrap(owner: object): void {
    const prototype = Object.getPrototypeOf(owner);
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
      if (typeof value !== "function" || name === "constructor") continue;
      const wrapper = this.#wrapperFor(owner, name, value);
      if (wrapper) Reflect.set(owner, name, wrapper);
    }
  }

  #wrapperFor(owner: object, name: string, method: GlMethod): GlMethod | undefined {
    const { queue } = this;
    if (DRAWS.test(name)) return (...parameters) => this.#draw(owner, name, method, parameters);
    if (name === "getExtension") return (id) => this.#adopt(method.call(owner, id));
    const tracked = TRACKED.test(name) || name in CLEAR_STATE;
    if (INDEPENDENT.test(name) || !(tracked || this.#policy)) return undefined;
    if (/^tex(Sub)?Image2D$/.test(name))
      return (...parameters) => this.#uploadImage(method, parameters);
    if (!SETTERS.test(name)) {
      return (...parameters) => {
        queue.flush();
        return method.apply(owner, parameters);
      };
    }
    const dataAt = UPLOADS[name];
    const copy = name.startsWith("uniform") ? snapshotUniform : snapshot;
    return (...parameters) => {
      if (tracked) this.#track(name, parameters);
      if (queue.empty) method.apply(owner, parameters);
      else if (dataAt && parameters[dataAt] && typeof parameters[dataAt] === "object")
        this.#putOffUpload(method, parameters, dataAt);
      else queue.push({ method, owner, parameters: copy(parameters), draws: undefined });
    };
  }

  #putOffUpload(upload: GlMethod, parameters: unknown[], dataAt: number): void {
    const range = parameters.splice(3) as [number?, number?];
    const [bytes, recycle] = snapshotUpload(parameters[dataAt], ...range);
    parameters[dataAt] = bytes;
    const method = (): void => {
      upload.apply(this.#gl, parameters);
      recycle();
    };
    this.queue.push({ method, owner: this.#gl, parameters: [], draws: undefined }, bytes.length);
  }

  /** Pixi uploads changed text just after it clears. No clear reads a texture, so it can still wait. */
  #uploadImage(upload: GlMethod, parameters: unknown[]): void {
    const { queue } = this;
    const canWait = !queue.empty && this.#drawsOnScreen && parameters.at(-1) !== this.#gl.canvas;
    const wipedWith = canWait && this.#wipedWith;
    if (wipedWith) queue.skipPicture();
    queue.flush();
    try {
      upload.apply(this.#gl, parameters);
    } finally {
      if (wipedWith) this.#wipe(wipedWith);
    }
  }

  #adopt(extension: unknown): unknown {
    if (extension instanceof Object && !this.#extensions.has(extension)) {
      this.#extensions.add(extension);
      this.#wrap(extension);
    }
    return extension;
  }

  #track(name: string, parameters: unknown[]): void {
    const gl = this.#gl as WebGL2RenderingContext;
    const [first, second] = parameters;
    if (name === "bindFramebuffer") {
      if (first !== gl.READ_FRAMEBUFFER) this.#drawsOnScreen = !second;
      if (first !== gl.DRAW_FRAMEBUFFER) this.#readsScreen = !second;
    } else if (name in CLEAR_STATE) this.#clearState[name] = parameters;
    else if (first === gl.SCISSOR_TEST) this.#scissors = name === "enable";
  }

  #draw(owner: object, name: string, method: GlMethod, parameters: unknown[]): void {
    const { queue } = this;
    this.changing.emit();
    if (name === "blitFramebuffer" && this.#readsScreen) queue.flush();
    this.#wipedWith = undefined;
    const draws = this.#purpose();
    const expired = this.#presented && this.#clearsItself;
    // Scratch is drawn only on the way to a new picture.
    if (draws === "scratch" && expired) queue.skipPicture();
    if (this.#drawsOnScreen) {
      const wipes = name === "clear" && this.#wipes(Number(parameters[0]));
      this.blank = this.#presented = false;
      if (wipes) queue.skipPicture();
      else if (expired) this.#wipe(CLEAR_STATE);
      this.#wipedWith = wipes ? { ...this.#clearState } : undefined;
    }
    if (!draws && queue.empty) {
      method.apply(owner, parameters);
      return;
    }
    if (!draws) queue.keepScratch();
    queue.push({ method, owner, parameters: snapshot(parameters), draws });
  }

  #purpose(): "screen" | "scratch" | undefined {
    if (!this.#policy?.lazy()) return undefined;
    if (this.#drawsOnScreen) return "screen";
    return this.#policy.scratch() ? "scratch" : undefined;
  }

  /** Whether a `clear` of these buffers leaves nothing of the picture. */
  #wipes(buffers: number): boolean {
    const { colorMask, depthMask, stencilMask } = this.#clearState;
    return (
      (buffers & this.#allBuffers) === this.#allBuffers &&
      !this.#scissors &&
      Boolean(colorMask?.every(Boolean) && depthMask?.[0]) &&
      (Number(stencilMask?.[0]) & 0xff) === 0xff
    );
  }

  /** Clears the whole picture, as the browser does after it shows a frame. */
  #wipe(wanted: typeof CLEAR_STATE): void {
    const gl = this.#gl;
    const [own, scissors] = [{ ...this.#clearState }, this.#scissors];
    const set = (state: typeof CLEAR_STATE): void => {
      for (const [name, values] of Object.entries(state)) Reflect.get(gl, name)(...values);
    };
    set(wanted);
    if (scissors) gl.disable(gl.SCISSOR_TEST);
    gl.clear(this.#allBuffers);
    if (scissors) gl.enable(gl.SCISSOR_TEST);
    set(own);
  }
}
