import { around } from "../../platform/patch.ts";
import { rest } from "../rest.ts";
import type { SourceHost } from "../source.ts";

const GL = WebGL2RenderingContext;
/** From `KHR_parallel_shader_compile`. */
const COMPLETION_STATUS = 0x91b1;

/**
 * WebGL's fences and queries finish whenever the GPU gets to them. Here they finish on the frame after
 * the one that began them, and shaders finish compiling at once.
 */
export function gpuResults({ frames, loads }: SourceHost): void {
  const { prototype } = GL;
  const { getQuery, getQueryParameter, isQuery } = prototype;
  const begunOn = new WeakMap<object, number>();
  const isDue = (handle: unknown): boolean => begunOn.get(handle as object) !== frames.count;

  // A fence can be called done early, because whatever reads its results waits for them.
  around(prototype, "fenceSync", (call) => {
    const fence = call();
    if (fence) begunOn.set(fence, frames.count);
    return fence;
  });
  around(prototype, "getSyncParameter", (call, _, [fence]) => {
    const value = call();
    if (value !== GL.SIGNALED && value !== GL.UNSIGNALED) return value;
    return isDue(fence) ? GL.SIGNALED : GL.UNSIGNALED;
  });
  around(prototype, "clientWaitSync", (call, _, [fence]) => {
    if (call() === GL.WAIT_FAILED) return GL.WAIT_FAILED;
    return isDue(fence) ? GL.ALREADY_SIGNALED : GL.TIMEOUT_EXPIRED;
  });

  // A query's result cannot be awaited within a task, so time stands still until it has come.
  const active = new WeakSet<object>();
  around<WebGL2RenderingContext>(prototype, "endQuery", (call, gl, [target]) => {
    const query = getQuery.call(gl, target as number, GL.CURRENT_QUERY);
    call();
    if (!query) return;
    begunOn.set(query, frames.count);
    active.delete(query);
    const release = loads.hold("a WebGL query");
    const isPending = (): boolean =>
      !active.has(query) &&
      isQuery.call(gl, query) &&
      getQueryParameter.call(gl, query, GL.QUERY_RESULT_AVAILABLE) === false;
    const poll = (): unknown => (isPending() ? rest().then(poll) : release());
    void rest().then(poll);
  });
  around(prototype, "beginQuery", (call, _, [, query]) => {
    call();
    active.add(query as object);
  });
  around(prototype, "getQueryParameter", (call, _, [query]) => {
    const value = call();
    if (value === null || isDue(query)) return value;
    return typeof value === "boolean" ? false : 0;
  });

  for (const owner of [WebGLRenderingContext.prototype, prototype]) {
    for (const name of ["getProgramParameter", "getShaderParameter"]) {
      around(owner, name, (call, _, [, id]) => {
        const value = call();
        return id === COMPLETION_STATUS && value === false ? true : value;
      });
    }
  }
}
