import type { Renderer, RenderOptions, WebGLRenderer } from "pixi.js";
import { around } from "../protocol/around.ts";

/**
 * Tells whether the renderer is drawing into a texture that only this frame's picture reads: one
 * that a filter or a mask has borrowed from Pixi's pool, or the back buffer.
 */
export function watchScratch(renderer: Renderer): () => boolean {
  /** How deep we are in work that draws into a pooled texture and keeps it. */
  let keeping = 0;
  const kept = (call: () => unknown): unknown => {
    keeping++;
    try {
      return call();
    } finally {
      keeping--;
    }
  };
  around(renderer.renderPipes.renderGroup, "_executeCacheAsTexture", kept);
  around(renderer.filter, "generateFilteredTexture", kept);
  // A filter that holds on to its output, as one that leaves trails does, reads it on later frames.
  around(renderer.filter, "applyFilter", (call, _, [filter, , output]) =>
    holds(filter as Record<string, unknown>, output) ? kept(call) : call(),
  );

  // The browser never clears the back buffer, so a render that does not either shows the last one.
  const backBuffer = Reflect.get(renderer, "backBuffer");
  around(backBuffer, "renderStart", (call, _, [options]) => {
    call();
    const { clear = true } = options as RenderOptions;
    const { gl } = renderer as WebGLRenderer;
    const clears = clear === true || Number(clear) & gl.COLOR_BUFFER_BIT;
    if (backBuffer._useBackBufferThisRender && !clears) gl.finish();
  });

  const pooled = new WeakSet<object>();
  around(renderer.renderTarget, "getRenderTarget", (call, _, [surface]) => {
    const target = call() as object;
    const { label } = surface as { label?: string };
    if (label?.startsWith("texturePool_") || surface === backBuffer?._backBufferTexture)
      pooled.add(target);
    return target;
  });

  return () => {
    const { renderTarget, rootRenderTarget } = renderer.renderTarget;
    const forScreen =
      backBuffer?._useBackBufferThisRender || rootRenderTarget === renderer.view.renderTarget;
    return keeping === 0 && forScreen && pooled.has(renderTarget);
  };
}

/** `Object.values` would take a twentieth of a filtered frame. */
function holds(filter: Record<string, unknown>, texture: unknown): boolean {
  for (const key in filter) if (filter[key] === texture) return true;
  return false;
}
