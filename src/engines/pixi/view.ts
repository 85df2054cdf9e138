import type { Container, Renderer, Texture } from "pixi.js";
import type { EngineHost, View } from "../../page/scene/adapter.ts";
import { clipping } from "./clipping.ts";
import { boundsOf, inFractions } from "./extent.ts";
import { picking } from "./picking.ts";
import { PixiScreen } from "./screen.ts";
import { notePaintedText, textOf } from "./text.ts";
import { pixi8 } from "./v8.ts";

/** Gives the host a view of the renderer, for as long as that lives. */
export function addView(
  host: EngineHost<Container>,
  renderer: Renderer,
  version: string,
): PixiScreen {
  const screen = new PixiScreen(renderer, version, {
    renderedToScreen: host.guard((container) => {
      // A canvas that is not on the page may be another engine's texture.
      if (!view.canvas()?.isConnected) notePaintedText(host, textOf, container, renderer.canvas);
      host.rendered(view);
    }),
    renderedToTexture: host.guard((container, target) =>
      notePaintedText(host, textOf, container, (target as Texture).source ?? target),
    ),
  });
  const view: View<Container> = {
    describe: () => `pixi ${screen.version} ${renderer.name}`,
    canvas: () => (renderer.canvas instanceof HTMLCanvasElement ? renderer.canvas : undefined),
    trees: () => screen.trees,
    bounds: (node, asDrawn) => inFractions(boundsOf(node, asDrawn), renderer.screen),
    roots: () => screen.named,
    picking: picking(screen, pixi8),
    clipping: clipping(screen, pixi8),
    repaint: () => screen.repaint(),
    drawArea: (area, width) => screen.drawArea(area, width),
  };
  host.addView(view);
  renderer.runners.destroy.add({ destroy: () => host.removeView(view) });
  return screen;
}
