import type { Container, Renderer, Texture } from "pixi.js";
import type { EngineHost, View } from "../../page/scene/adapter.ts";
import { clipping } from "./clipping.ts";
import { boundsOf, inFractions } from "./extent.ts";
import { picking } from "./picking.ts";
import { PixiScreen } from "./screen.ts";
import { textOf } from "./text.ts";

/** Gives the host a view of the renderer, for as long as that lives. */
export function addView(
  host: EngineHost<Container>,
  renderer: Renderer,
  version: string,
): PixiScreen {
  const notePaintedText = (container: Container, image: object): void => {
    const nodes = [container];
    for (let node = nodes.pop(); node; node = nodes.pop()) {
      const text = textOf(node);
      if (text) host.paintedText.add(image, text);
      for (const child of node.children) nodes.push(child);
    }
  };
  const screen = new PixiScreen(renderer, version, {
    renderedToScreen: host.guard((container) => {
      // A canvas that is not on the page may be another engine's texture.
      if (!view.canvas()?.isConnected) notePaintedText(container, renderer.canvas);
      host.rendered(view);
    }),
    renderedToTexture: host.guard((container, target) =>
      notePaintedText(container, (target as Texture).source ?? target),
    ),
  });
  const view: View<Container> = {
    describe: () => `pixi ${screen.version} ${renderer.name}`,
    canvas: () => (renderer.canvas instanceof HTMLCanvasElement ? renderer.canvas : undefined),
    trees: () => {
      const { stage, roots } = screen;
      return stage ? [stage, ...roots] : [];
    },
    bounds: (node, asDrawn) => inFractions(boundsOf(node, asDrawn), renderer.screen),
    roots: () => {
      const { app, stage } = screen;
      return { ...(app && { app }), ...(stage && { stage }) };
    },
    picking: picking(screen),
    clipping: clipping(screen),
    repaint: () => screen.repaint(),
    drawArea: (area, width) => screen.drawArea(area, width),
  };
  host.addView(view);
  renderer.runners.destroy.add({ destroy: () => host.removeView(view) });
  return screen;
}
