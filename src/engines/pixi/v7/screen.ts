/**
 * What one Pixi 7 renderer last drew on the screen, and how to draw that again. Games and Spine do
 * their per-frame work in `updateTransform`, so a repaint updates the transforms by itself. A class
 * of the game's that draws by its own `render` cannot be left out, so with one there is no repaint.
 */

import type { Container } from "pixi.js";
import { CommandError } from "../../../protocol/command-error.ts";
import type { Rect } from "../../../protocol/image.ts";
import { subtree } from "../../subtree.ts";
import { muting } from "../muting.ts";
import { Passes } from "../passes.ts";
import { ownerOf } from "../prototypes.ts";
import type { RenderListener } from "../screen.ts";
import { isContainers, kindOf } from "./kinds.ts";
import { isVisible } from "./nodes.ts";
import { type OldNode, type OldRenderer, type OldRenderOptions, old } from "./types.ts";

/** Each of Pixi's classes that defines `_render` defines one of these beside it. */
const BESIDE_PIXIS_RENDER = `containerUpdateTransform calculateVertices updateText tileScale
  finishPoly _renderToBatch vertices textureUpdated validate`.split(/\s+/);

export class OldScreen extends Passes<OldRenderOptions & { container: Container }> {
  readonly renderer: OldRenderer;
  readonly #render: OldRenderer["objectRenderer"]["render"];

  constructor(renderer: OldRenderer, listener: RenderListener) {
    super();
    this.renderer = renderer;
    const { objectRenderer } = renderer;
    this.#render = objectRenderer.render.bind(objectRenderer);
    objectRenderer.render = (container, options): void => {
      this.#render(container, options);
      const { renderTexture, clear = renderer.background.clearBeforeRender } = options ?? {};
      if (renderTexture) listener.renderedToTexture(container, renderTexture.baseTexture);
      else {
        this.add({ ...options, container }, clear);
        listener.renderedToScreen(container);
      }
    };
  }

  repaint(): boolean {
    const passes = this.live;
    if (passes.length === 0 || passes.some(({ container }) => this.#drawsByItself(container)))
      return false;
    for (const { container, ...options } of passes) {
      if (!options.skipUpdateTransform) place(old(container));
      this.#draw(container, options);
    }
    return true;
  }

  drawArea(area: Rect, width: number): CanvasImageSource {
    const { renderer, roots } = this;
    if (roots.some((root) => this.#drawsByItself(root))) {
      const message = `The Pixi 7 adapter cannot draw a scene view of a game that has its own render methods. Use capture_game_view.`;
      throw new CommandError("unsupported", message, { engine: "Pixi 7" });
    }
    const { screen, background } = renderer;
    const region = screen.clone();
    [region.width, region.height] = [area.width * screen.width, area.height * screen.height];
    const stage = this.stage as Container;
    // Pixi is here as types alone, so the renderer makes the texture, and is kept from drawing.
    const renderTexture = muting(renderer.objectRenderer, "render", () =>
      renderer.textureGenerator.generateTexture(stage, {
        region,
        resolution: width / region.width,
      }),
    );
    const transform = stage.localTransform.clone().identity();
    transform.translate(-area.x * screen.width, -area.y * screen.height);
    try {
      for (const root of roots)
        whilePlaced(root, () => this.#draw(root, { renderTexture, transform, clear: false }));
      const canvas = renderer.extract.canvas(renderTexture as never) as HTMLCanvasElement;
      const context = canvas.getContext("2d") as CanvasRenderingContext2D;
      context.globalCompositeOperation = "destination-over";
      context.globalAlpha = background.alpha;
      context.fillStyle = cssColour(background.color as unknown);
      context.fillRect(0, 0, canvas.width, canvas.height);
      return canvas;
    } finally {
      renderTexture.destroy(true);
    }
  }

  #drawsByItself(root: Container): boolean {
    return drawsByItself(root, "gl" in this.renderer ? "render" : "renderCanvas");
  }

  /** The game may listen for the renderer's `prerender` and `postrender`. */
  #draw(container: Container, options: OldRenderOptions): void {
    muting(this.renderer, "emit", () =>
      this.#render(container, { ...options, skipUpdateTransform: true }),
    );
  }
}

function cssColour(colour: unknown): string {
  return typeof colour === "number" ? `#${colour.toString(16).padStart(6, "0")}` : `${colour}`;
}

/** Whether drawing the tree would call a method that is not Pixi's. */
function drawsByItself(node: Container, render: string): boolean {
  if (!isVisible(node)) return false;
  if (!node.children) return true;
  if (node.cacheAsBitmap) {
    if (Reflect.get(node, "_cacheData").sprite) return false;
    // To fill the cache, Pixi updates and draws the whole tree.
    return updatesByItself(node) || node.children.some((child) => drawsByItself(child, render));
  }
  const inner = ownerOf(node, `_${render}`);
  // `SimpleRope` defines nothing else, so it is known by its geometry and by extending `Mesh`.
  const isRope =
    Object.hasOwn(Object.getPrototypeOf(inner), "_renderToBatch") &&
    "textureScale" in old(node).geometry;
  return (
    !(isContainers(node, render) || Object.hasOwn(ownerOf(node, render), "setProperties")) ||
    !(isRope || BESIDE_PIXIS_RENDER.some((name) => Object.hasOwn(inner, name))) ||
    node.children.some((child) => drawsByItself(child, render))
  );
}

function updatesByItself(node: Container): boolean {
  if (!node.children) return true;
  const owner = ownerOf(node, "updateTransform");
  const isPixis =
    isContainers(node, "updateTransform") ||
    ["updateText", "validate"].some((name) => Object.hasOwn(owner, name));
  return !isPixis || node.children.some(updatesByItself);
}

/** What Pixi's own `updateTransform` does. */
function place(node: OldNode, parent = node._tempDisplayObjectParent): void {
  if (kindOf(node) === "BitmapText") node.validate();
  if (node.sortableChildren && node.sortDirty) node.sortChildren();
  node._boundsID++;
  node.transform.updateTransform(parent.transform);
  node.worldAlpha = node.alpha * parent.worldAlpha;
  for (const child of node.children ?? []) if (child.visible) place(old(child), node);
}

/** Hit tests and crops rely on the transforms as drawn, so those are put back afterwards. */
function whilePlaced(root: Container, work: () => void): void {
  const drawn = subtree(root).map((node) => [old(node), node.worldTransform.clone()] as const);
  place(old(root));
  try {
    work();
  } finally {
    for (const [{ worldTransform, transform }, matrix] of drawn) {
      worldTransform.copyFrom(matrix);
      transform._parentID = -1;
      transform._worldID++;
    }
  }
}
