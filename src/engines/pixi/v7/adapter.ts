/**
 * Finds Pixi 7 in a bundled and minified game. It calls no hook, but its WebGL and canvas renderers
 * are each given an `objectRenderer` as they are constructed, which those of no other version are.
 */

import type { Container } from "pixi.js";
import type { EngineAdapter, EngineHost } from "../../../page/scene/adapter.ts";
import { onInstances } from "../prototypes.ts";
import { addView, findApplications } from "../view.ts";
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
      screens.set(renderer, watchRenderer(host, renderer));
      return true;
    });
    findApplications(host, screens);
    return nodeReader(host);
  },
};

function watchRenderer(host: EngineHost<Container>, renderer: OldRenderer): OldScreen {
  return addView(host, {
    release: pixi7,
    textOf,
    surface: () => renderer.view,
    makeScreen: (listener) => new OldScreen(renderer, listener),
    describe: () => `pixi ${versionOf(renderer)} ${"gl" in renderer ? "webgl" : "canvas"}`,
    // A renderer is made at once, and many games first render only when the player asks.
    readyByLoad: true,
    repaintsPartly: true,
  });
}

/** Only the global of a script tag knows the whole version. */
function versionOf(renderer: object): string {
  const { Renderer, CanvasRenderer, VERSION } = Reflect.get(globalThis, "PIXI") ?? {};
  return [Renderer, CanvasRenderer].includes(renderer.constructor) ? `${VERSION}` : "7";
}
