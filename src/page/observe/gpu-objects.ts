import { around } from "../platform/patch.ts";

const KINDS = {
  Texture: "GPU textures",
  Buffer: "GPU buffers",
  Renderbuffer: "GPU renderbuffers",
  Framebuffer: "GPU framebuffers",
  Program: "GPU programs",
};

/**
 * Counts what each WebGL context has created and not deleted. The heap cannot tell that: a handle may
 * outlive its deletion, or be dropped without one. Gives a function that reads a context's counts.
 */
export function countGpuObjects(): (context: object) => Iterable<[string, number]> {
  const counts = new WeakMap<object, Map<string, number>>();
  const live = new WeakSet<object>();
  const add = (gl: object, what: string, change: number): void => {
    const own = counts.get(gl) ?? new Map<string, number>();
    counts.set(gl, own.set(what, (own.get(what) ?? 0) + change));
  };
  for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
    for (const [kind, what] of Object.entries(KINDS)) {
      around<object>(prototype, `create${kind}`, (call, gl) => {
        const handle = call() as object | null;
        if (handle && live.add(handle)) add(gl, what, 1);
        return handle;
      });
      around<object>(prototype, `delete${kind}`, (call, gl, [handle]) => {
        call();
        if (live.delete(handle as object)) add(gl, what, -1);
      });
    }
  }
  // A context that is lost has freed all that it had.
  return (gl) =>
    counts.has(gl) && !(gl as WebGLRenderingContext).isContextLost() ? (counts.get(gl) ?? []) : [];
}
