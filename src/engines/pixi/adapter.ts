import type { Application, Renderer } from "pixi.js";
import type { Engine, EngineHost } from "../../page/engine.ts";
import { onFirstAssignment, onNextAssignment, onPixiInit } from "./init-hook.ts";
import { pointerModel } from "./pointer-model.ts";
import { sceneGraph } from "./scene-graph.ts";
import { View } from "./view.ts";

/** Finds Pixi through its global hooks, so it works on a bundled and minified game. */
export function pixiAdapter(host: EngineHost): Engine {
  const views = new Map<Renderer, View>();
  /** Pixi has tested for WebGL, and is loading the code of a renderer. */
  let probed = false;
  const initialising = new Set<Renderer>();

  /** With several renderers, the game is the one with the largest canvas on the page. */
  function main(): View | undefined {
    let largest: View | undefined;
    for (const view of views.values()) {
      if (!host.mayBeGame(view.renderer.canvas)) continue;
      if (!largest || areaOf(view) > areaOf(largest)) largest = view;
    }
    return largest;
  }

  function adopt(renderer: Renderer, version = versionWithoutHooks()): View {
    probed = false;
    initialising.delete(renderer);
    const known = views.get(renderer);
    if (known) return known;
    const view: View = new View(renderer, version, () => {
      if (main() !== view) return;
      afterRender();
      host.rendered();
    });
    views.set(renderer, view);
    renderer.runners.destroy.add({ destroy: () => views.delete(renderer) });
    return view;
  }

  onPixiInit<Renderer>("__PIXI_RENDERER_INIT__", adopt);
  onPixiInit<Application>("__PIXI_APP_INIT__", (app, version) => {
    // The canvas renderer has no hook of its own, so it was adopted without its version.
    Object.assign(adopt(app.renderer, version), { app, version });
  });
  // A renderer sets this when it is constructed, and again at the end of `init`.
  onFirstAssignment<Renderer>("_initOptions", (renderer) => {
    if (!renderer.runners || !renderer.renderPipes) return;
    initialising.add(renderer);
    onNextAssignment(renderer, "_initOptions", () => adopt(renderer));
  });
  onFirstAssignment<Application>("queueResize", (app) => {
    const view = views.get(app.renderer);
    if (view && app.stage) view.app = app;
  });
  host.onContext((type, attributes) => {
    if (views.size === 0 && isPixiProbe(type, attributes)) probed = true;
  });

  const { afterRender, ...scene } = sceneGraph(main);
  return {
    scene,
    pointer: pointerModel(main),
    describe: () => {
      const view = main();
      return view && `pixi ${view.version} ${view.renderer.name}`;
    },
    isStarting: () => probed || initialising.size > 0,
    canvas: () => {
      const canvas = main()?.renderer.canvas;
      return canvas instanceof HTMLCanvasElement ? canvas : undefined;
    },
    roots: () => {
      const { app, stage } = main() ?? {};
      return { ...(app && { app }), ...(stage && { stage }) };
    },
    repaint: () => main()?.repaint() ?? false,
    drawArea: (area, width) => (main() as View).drawArea(area, width),
  };
}

function versionWithoutHooks(): string {
  return Reflect.get(globalThis, "PIXI")?.VERSION ?? "8";
}

function areaOf({ renderer: { canvas, screen } }: View): number {
  return "isConnected" in canvas && canvas.isConnected ? screen.width * screen.height : 0;
}

/** Pixi tests for WebGL with just these attributes, before it loads the code of its renderer. */
function isPixiProbe(type: string, attributes: unknown): boolean {
  return (
    type === "webgl" &&
    Object.keys(attributes ?? {}).join() === "stencil,failIfMajorPerformanceCaveat"
  );
}
