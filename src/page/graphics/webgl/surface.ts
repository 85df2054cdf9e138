import { Signal } from "../../../util/signal.ts";
import { type DeferralHost, DeferredContext } from "./deferred-context.ts";
import { bufferBits, clearsScreen, DRAWS } from "./draws.ts";
import { GL, type Gl } from "./gl.ts";
import { intercept, originalOf } from "./patch-webgl.ts";
import { CLEAR_DEFAULTS } from "./raster-state.ts";

const CLEAR_STATE =
  /^((create|bind|delete)Framebuffer|drawBuffers|enable|disable|clear(Color|Depth|Stencil)|(color|depth|stencil)Mask(Separate)?)$/;

/** The methods that a surface must hear of even if nothing is deferred. */
export function concernsSurface(name: string): boolean {
  return DRAWS.test(name) || CLEAR_STATE.test(name);
}

/**
 * A WebGL canvas whose drawing buffer the browser has been told to preserve, so that it can be read
 * at any time. Where the game expects the browser to clear it between frames, this does.
 */
export class Surface {
  /** Nothing has been drawn since the buffer was made. */
  blank = true;
  /** The picture is about to be drawn over or thrown away. */
  readonly changing = new Signal();
  /** Whether the game itself asked for the buffer to be preserved. */
  readonly gamePreserves: boolean;
  readonly #gl: Gl;
  readonly #host: DeferralHost;
  #context: DeferredContext;
  /** A frame has ended since the last draw on the screen. */
  #presented = false;
  #isStreamed = false;

  constructor(gl: Gl, gamePreserves: boolean, host: Omit<DeferralHost, "beforeDraw">) {
    this.#gl = gl;
    this.gamePreserves = gamePreserves;
    this.#host = {
      ...host,
      mayDefer: () => !this.#isStreamed && host.mayDefer(),
      beforeDraw: (name, parameters) => this.#beforeDraw(name, parameters),
    };
    this.#context = new DeferredContext(gl, this.#host);
    // Extensions keep their interceptor, and the context behind it is replaced after a loss.
    intercept(gl, { call: (method, owner, given) => this.#context.call(method, owner, given) });
    // A game draws on while its context is lost, and none of that is in the restored buffer.
    const reset = (): void => {
      this.changing.emit();
      this.#context = new DeferredContext(gl, this.#host);
      this.blank = true;
    };
    for (const type of ["webglcontextlost", "webglcontextrestored"])
      gl.canvas.addEventListener(type, reset, { capture: true });
  }

  /** Makes the draws that have been put off. */
  flush(cause?: string): void {
    this.#context.queue.flush(cause);
  }

  frameEnded(): void {
    this.#presented = true;
  }

  /** The canvas feeds a video stream, which sees every frame. */
  startStreaming(): void {
    this.#isStreamed = true;
    this.flush("captureStream");
  }

  /** Call it before the canvas's width or height is set. */
  beforeResize(changesSize: boolean): void {
    this.changing.emit();
    this.blank = true;
    // Some games set the same size on every frame. At most that clears a picture that has had its turn.
    if (changesSize || this.gamePreserves || !this.#presented) this.flush("canvas resize");
  }

  #beforeDraw(name: string, parameters: unknown[]): void {
    const { state } = this.#context;
    const { draw, screen } = state.framebuffers;
    const isDiscarded =
      state.raster.enabled.has(GL.RASTERIZER_DISCARD) && name !== "blitFramebuffer";
    if (draw.value !== screen || (isDiscarded && state.isWebGl2)) return;
    this.changing.emit();
    const expired = this.#presented && !this.gamePreserves;
    this.blank = this.#presented = false;
    if (expired && !(name === "clear" && clearsScreen(state, parameters[0] as number)))
      this.#clearAsBrowserWould();
  }

  /** Clears the screen with a new context's settings, and puts the game's own back. */
  #clearAsBrowserWould(): void {
    const { raster, framebuffers, isWebGl2 } = this.#context.state;
    const restorers: [string, unknown[]][] = [];
    const change = (name: string, wanted: unknown[], restorer: [string, unknown[]]): void => {
      this.#call(name, [...wanted]);
      restorers.push(restorer);
    };
    for (const [name, wanted] of Object.entries(CLEAR_DEFAULTS)) {
      const own = raster.last[name as keyof typeof CLEAR_DEFAULTS];
      if (wanted.some((value, at) => value !== own[at])) change(name, wanted, [name, [...own]]);
    }
    if (raster.enabled.has(GL.SCISSOR_TEST))
      change("disable", [GL.SCISSOR_TEST], ["enable", [GL.SCISSOR_TEST]]);
    if (isWebGl2 && framebuffers.screen.drawBuffers[0] === GL.NONE)
      change("drawBuffers", [[GL.BACK]], ["drawBuffers", [[GL.NONE]]]);
    this.#call("clear", [bufferBits(framebuffers.screen)]);
    for (const [name, parameters] of restorers) this.#call(name, parameters);
  }

  #call(name: string, parameters: unknown[]): void {
    this.#context.call(originalOf(this.#gl, name), this.#gl, parameters);
  }
}
