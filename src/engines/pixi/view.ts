import type { Application, Container, Texture } from "pixi.js";
import type { EngineHost, View } from "../../page/scene/adapter.ts";
import { clipping } from "./clipping.ts";
import { inFractions } from "./extent.ts";
import type { Screen } from "./passes.ts";
import { picking } from "./picking.ts";
import { onInstances } from "./prototypes.ts";
import type { Release } from "./release.ts";
import type { PixiScreen, RenderListener } from "./screen.ts";
import { notePaintedText } from "./text.ts";

type ViewedScreen = Screen & Pick<PixiScreen, "trees" | "named" | "repaint" | "drawArea">;

/** What differs between the views of Pixi 7 and Pixi 8. */
interface ViewParts<Own>
  extends Pick<View<Container>, "describe" | "readyByLoad" | "repaintsPartly"> {
  release: Release;
  textOf(node: Container): string | undefined;
  /** What the renderer draws on, which need not be an element. */
  surface(): object;
  makeScreen(listener: RenderListener): Own;
}

/** Gives the host a view of a renderer, for as long as that lives. */
export function addView<Own extends ViewedScreen>(
  host: EngineHost<Container>,
  { release, textOf, surface, makeScreen, ...own }: ViewParts<Own>,
): Own {
  const screen = makeScreen({
    renderedToScreen: host.guard((container) => {
      // A canvas that is not on the page may be another engine's texture.
      if (!view.canvas()?.isConnected) notePaintedText(host, textOf, container, surface());
      host.rendered(view);
    }),
    renderedToTexture: host.guard((container, target) =>
      notePaintedText(host, textOf, container, (target as Texture).source ?? target),
    ),
  });
  const { renderer } = screen;
  const view: View<Container> = {
    ...own,
    canvas() {
      const canvas = surface();
      return canvas instanceof HTMLCanvasElement ? canvas : undefined;
    },
    trees: () => screen.trees,
    bounds: (node, asDrawn) => inFractions(release.boundsOf(node, asDrawn), renderer.screen),
    roots: () => screen.named,
    picking: picking(screen, release),
    clipping: clipping(screen, release),
    repaint: () => screen.repaint(),
    drawArea: (area, width) => screen.drawArea(area, width),
  };
  host.addView(view);
  renderer.runners.destroy.add({ destroy: () => host.removeView(view) });
  return screen;
}

/** Gives each screen its `Application`, which gets `queueResize` once it has a renderer. */
export function findApplications(
  host: EngineHost<Container>,
  screens: WeakMap<object, Pick<PixiScreen, "app">>,
): void {
  onInstances<Application>(host, "queueResize", (app) => {
    const screen = app.stage && screens.get(app.renderer);
    if (screen) screen.app = app;
    return screen !== undefined;
  });
}
