import { Signal } from "../../util/signal.ts";
import type { Call, GlMethod } from "./call.ts";
import { CallQueue } from "./call-queue.ts";
import { snapshot, snapshotUniform, snapshotUpload } from "./snapshot.ts";
import { type ClearSettings, FIRST_SETTINGS, TargetState } from "./target-state.ts";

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
/** Setters whose numbers are values, and select nothing. */
const VALUES = /^(uniform(Matrix)?\d|viewport|scissor|clearColor)/;
/** Setters that take an array, which the game may then reuse. */
const TAKES_ARRAY = /(v|^drawBuffers.*)$/;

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
  readonly #target: TargetState;
  readonly #extensions = new WeakSet<object>();
  #presented = false;
  /** While this frame's latest draw is a clear of the whole picture: the settings that it had. */
  #wipedWith: ClearSettings | undefined;

  /** Without a policy, nothing is put off. */
  constructor(gl: Gl, gamePreserves: boolean, policy?: DrawPolicy) {
    this.#gl = gl;
    this.#policy = policy;
    this.#clearsItself = !gamePreserves;
    this.#target = new TargetState(gl);
    this.#wrap(gl);
    // A game draws on while its context is lost, and none of that is in the restored buffer.
    for (const type of ["webglcontextlost", "webglcontextrestored"])
      gl.canvas.addEventListener(type, () => this.#reset());
  }

  frameEnded(): void {
    this.#presented = true;
    this.#wipedWith = undefined;
    this.queue.endScratch();
  }

  #reset(): void {
    this.changing.emit();
    this.queue.discard();
    this.#target.reset();
    this.blank = true;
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
    const track = this.#target.trackerFor(name);
    if (INDEPENDENT.test(name) || !(track || this.#policy)) return undefined;
    if (/^tex(Sub)?Image2D$/.test(name))
      return (...parameters) => this.#uploadImage(method, parameters);
    if (!SETTERS.test(name)) {
      return (...parameters) => {
        queue.flush();
        return method.apply(owner, parameters);
      };
    }
    const dataAt = UPLOADS[name];
    const kind = VALUES.test(name) ? "values" : "state";
    const copy = TAKES_ARRAY.test(name) && (kind === "values" ? snapshotUniform : snapshot);
    return (...parameters) => {
      track?.(parameters);
      if (queue.empty) method.apply(owner, parameters);
      else if (dataAt && parameters[dataAt] && typeof parameters[dataAt] === "object")
        this.#putOffUpload(method, parameters, dataAt);
      else {
        if (copy) copy(parameters);
        queue.push({ method, owner, parameters, kind, recycle: undefined });
      }
    };
  }

  #putOffUpload(method: GlMethod, parameters: unknown[], dataAt: number): void {
    const range = parameters.splice(3) as [number?, number?];
    const [bytes, recycle] = snapshotUpload(parameters[dataAt], ...range);
    parameters[dataAt] = bytes;
    this.queue.push({ method, owner: this.#gl, parameters, kind: "state", recycle }, bytes.length);
  }

  /** Pixi uploads changed text just after it clears. No clear reads a texture, so it can still wait. */
  #uploadImage(upload: GlMethod, parameters: unknown[]): void {
    const { queue } = this;
    const canWait =
      !queue.empty && this.#target.drawsOnScreen && parameters.at(-1) !== this.#gl.canvas;
    const wipedWith = canWait && this.#wipedWith;
    if (wipedWith) queue.skipPicture();
    queue.flush();
    try {
      upload.apply(this.#gl, parameters);
    } finally {
      if (wipedWith) this.#target.wipe(wipedWith);
    }
  }

  #adopt(extension: unknown): unknown {
    if (extension instanceof Object && !this.#extensions.has(extension)) {
      this.#extensions.add(extension);
      this.#wrap(extension);
    }
    return extension;
  }

  #draw(owner: object, name: string, method: GlMethod, parameters: unknown[]): void {
    const { queue } = this;
    this.changing.emit();
    if (name === "blitFramebuffer" && this.#target.readsScreen) queue.flush();
    this.#wipedWith = undefined;
    const kind = this.#purpose();
    const expired = this.#presented && this.#clearsItself;
    // Scratch is drawn only on the way to a new picture.
    if (kind === "scratch" && expired) queue.skipPicture();
    if (this.#target.drawsOnScreen) {
      const wiping = name === "clear" ? this.#target.wiping(Number(parameters[0])) : undefined;
      this.blank = this.#presented = false;
      if (wiping) queue.skipPicture();
      else if (expired) this.#target.wipe(FIRST_SETTINGS);
      this.#wipedWith = wiping;
    }
    if (kind === "lasting" && queue.empty) method.apply(owner, parameters);
    else queue.push({ method, owner, parameters: snapshot(parameters), kind, recycle: undefined });
  }

  #purpose(): Call["kind"] {
    if (!this.#policy?.lazy()) return "lasting";
    if (this.#target.drawsOnScreen) return "screen";
    return this.#policy.scratch() ? "scratch" : "lasting";
  }
}
