/** Has the browser preserve a WebGL context's drawing buffer, without the game's knowing. */
import { around } from "../platform/patch.ts";
import type { Gl } from "./webgl/gl.ts";
import type { Surface } from "./webgl/surface.ts";

/** `create` makes the context. `gamePreserves` says whether the game asked for that too. */
export function createPreserving(
  attributes: unknown,
  create: (attributes: unknown) => unknown,
): { gl: Gl | null; gamePreserves: boolean } {
  let gamePreserves = false;
  // Each attribute is read once and in the browser's order, since it may come from a getter.
  const get = (_: object, name: string): unknown => {
    const value = Object(attributes)[name];
    if (name !== "preserveDrawingBuffer") return value;
    gamePreserves = Boolean(value);
    return true;
  };
  const gl = create(new Proxy({}, { get })) as Gl | null;
  return { gl, gamePreserves };
}

/** Makes `getContextAttributes` give what the game asked for. */
export function hidePreserving(surfaceOf: (gl: Gl) => Surface | undefined): void {
  for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
    around<Gl>(prototype, "getContextAttributes", (call, gl) => {
      const [attributes, surface] = [call(), surfaceOf(gl)];
      if (attributes && surface)
        Reflect.set(attributes, "preserveDrawingBuffer", surface.gamePreserves);
      return attributes;
    });
  }
}
