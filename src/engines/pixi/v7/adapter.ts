/**
 * Finds Pixi 7 in a bundled and minified game. It calls no hook, but its WebGL and canvas renderers
 * are each given an `objectRenderer` as they are constructed, which those of no other version are.
 */
import type { Application, Container } from "pixi.js";
import type { EngineAdapter, EngineHost, View } from "../../../page/scene/adapter.ts";
import { clipping } from "../clipping.ts";
import { inFractions } from "../extent.ts";
import { picking } from "../picking.ts";
import { onInstances } from "../prototypes.ts";
import { notePaintedText } from "../text.ts";
import { boundsOf } from "./extent.ts";
import { nodeReader, textOf } from "./nodes.ts";
import { pixi7 } from "./release.ts";
import { OldScreen } from "./screen.ts";
import type { OldRenderer } from "./types.ts";

export const pixi7Adapter: EngineAdapter<Container> = {
  name: "Pixi 7",
  install(host) {
    const screens = new WeakMap<object, OldScreen>();
    onInstances<OldRenderer>(host, "objectRenderer", (renderer) => {
      if (!("_systemsHash" in renderer)) return false;
      screens.set(renderer, addView(host, renderer));
      return true;
    });
    onInstances<Application>(host, "queueResize", (app) => {
      const screen = app.stage && screens.get(app.renderer);
      if (screen) screen.app = app;
      return screen !== undefined;
    });
    return nodeReader(host);
  },
};

function addView(host: EngineHost<Container>, renderer: OldRenderer): OldScreen {
  const screen = new OldScreen(renderer, {
    renderedToScreen: host.guard((container) => {
      // A canvas that is not on the page may be another engine's texture.
      if (!view.canvas()?.isConnected) notePaintedText(host, textOf, container, renderer.view);
      host.rendered(view);
    }),
    renderedToTexture: host.guard((container, base) =>
      notePaintedText(host, textOf, container, base as object),
    ),
  });
  const view: View<Container> = {
    describe: () => `pixi ${versionOf(renderer)} ${"gl" in renderer ? "webgl" : "canvas"}`,
    canvas: () => (renderer.view instanceof HTMLCanvasElement ? renderer.view : undefined),
    trees: () => screen.trees,
    bounds: (node, asDrawn) => inFractions(boundsOf(node, asDrawn), renderer.screen),
    // A renderer is made at once, and many games first render only when the player asks.
    readyByLoad: true,
    roots: () => screen.named,
    picking: picking(screen, pixi7),
    clipping: clipping(screen, pixi7),
    repaintsPartly: true,
    repaint: () => screen.repaint(),
    drawArea: (area, width) => screen.drawArea(area, width),
  };
  host.addView(view);
  renderer.runners.destroy.add({ destroy: () => host.removeView(view) });
  return screen;
}

/** Only the global of a script tag knows the whole version. */
function versionOf(renderer: object): string {
  const { Renderer, CanvasRenderer, VERSION } = Reflect.get(globalThis, "PIXI") ?? {};
  return [Renderer, CanvasRenderer].includes(renderer.constructor) ? `${VERSION}` : "7";
}
