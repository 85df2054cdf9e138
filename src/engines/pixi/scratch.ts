import type { Renderer, RenderOptions, Texture, WebGLRenderer } from "pixi.js";
import { around } from "../../page/platform/patch.ts";
import { onFirstAssignment } from "./init-hook.ts";
import { isCanvasOf } from "./view.ts";

/** A field that Pixi's `TexturePool` sets as it is constructed, by its newer and its older name. */
const POOL_FIELDS = ["_poolKey", "_poolKeyHash"];

/**
 * Knows the textures that only the present picture reads: the back buffer, and those that are borrowed
 * from Pixi's pool and given back within one render, as filters and masks do.
 */
export class Scratch {
  readonly #keep: () => void;
  readonly #pooled = new WeakSet<object>();
  readonly #drawnAndOut = new Set<object>();
  /** The renderer that is inside a render to its canvas. Any other may leave the picture as it is. */
  #rendering: Renderer | undefined;

  /** `keep` is called when what passed for scratch turns out to last. */
  constructor(keep: () => void) {
    this.#keep = keep;
    for (const field of POOL_FIELDS)
      onFirstAssignment<object>(field, (pool) => this.#watchPool(pool));
  }

  watch(renderer: Renderer): void {
    around(renderer, "render", (call, _, [options, older]) => {
      const target = older ?? (options as RenderOptions).target;
      this.#rendering = isCanvasOf(renderer, target) ? renderer : undefined;
      try {
        return call();
      } finally {
        this.#rendering = undefined;
        if (this.#drawnAndOut.size > 0) this.#keepAll();
      }
    });
    // The browser never clears the back buffer, so a render that does not either shows the last one.
    const backBuffer = Reflect.get(renderer, "backBuffer");
    around(backBuffer, "renderStart", (call, _, [options]) => {
      call();
      const { clear = true } = options as RenderOptions;
      const { gl } = renderer as WebGLRenderer;
      const clears = clear === true || Number(clear) & gl.COLOR_BUFFER_BIT;
      if (backBuffer._useBackBufferThisRender && !clears) gl.finish();
    });
  }

  /** Asked at each draw: whether it goes into scratch. */
  isTarget(): boolean {
    const renderer = this.#rendering;
    const source = renderer?.renderTarget.renderTarget?.colorTexture;
    if (!source) return false;
    if (!this.#pooled.has(source))
      return source === Reflect.get(renderer, "backBuffer")?._backBufferTexture?.source;
    this.#drawnAndOut.add(source);
    return true;
  }

  #keepAll(): void {
    this.#drawnAndOut.clear();
    this.#keep();
  }

  #watchPool(pool: object): void {
    around(pool, "createTexture", (call) => {
      const texture = call() as Texture;
      this.#pooled.add(texture.source);
      return texture;
    });
    around(pool, "returnTexture", (call, _, [texture]) => {
      this.#drawnAndOut.delete((texture as Texture).source);
      return call();
    });
  }
}
