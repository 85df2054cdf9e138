/**
 * Finds Pixi 8 in a bundled and minified game. Newer releases call global hooks when a renderer or
 * an application is ready. The first ones do not, and none says that a renderer is on its way, so
 * both are told by properties that Pixi reads and sets as it starts.
 */

import type { Application, Container, Renderer } from "pixi.js";
import { onAssign } from "../../page/platform/prototype-hooks.ts";
import type { EngineAdapter, EngineHost } from "../../page/scene/adapter.ts";
import { onPixiInit } from "./init-hook.ts";
import { nodeReader } from "./nodes.ts";
import { onInstances } from "./prototypes.ts";
import { PixiScreen } from "./screen.ts";
import { textOf } from "./text.ts";
import { pixi8 } from "./v8.ts";
import { addView, findApplications } from "./view.ts";

export const pixiAdapter: EngineAdapter<Container> = {
  name: "Pixi",
  install(host) {
    findRenderers(host);
    return nodeReader(host);
  },
};

function findRenderers(host: EngineHost<Container>): void {
  const screens = new WeakMap<Renderer, PixiScreen>();
  const initialising = new Set<Renderer>();

  function adopt(renderer: Renderer, version = versionWithoutHooks()): PixiScreen {
    if (!/^8\b/.test(version)) throw new Error(`It reads Pixi 8, and this is ${version}.`);
    initialising.delete(renderer);
    host.setStarting(initialising.size > 0);
    if (!screens.has(renderer)) screens.set(renderer, watchRenderer(host, renderer, version));
    return screens.get(renderer) as PixiScreen;
  }

  onPixiInit<Renderer>("__PIXI_RENDERER_INIT__", host.guard(adopt));
  onPixiInit<Application>(
    "__PIXI_APP_INIT__",
    // The canvas renderer has no hook of its own, so it was adopted without its version.
    host.guard((app, version) => Object.assign(adopt(app.renderer, version), { app, version })),
  );
  // A renderer sets this when it is constructed, and again at the end of `init`.
  onInstances<Renderer>(host, "_initOptions", (renderer) => {
    if (!renderer.runners || !renderer.renderPipes) return false;
    initialising.add(renderer);
    host.setStarting(true);
    onAssign(
      renderer,
      "_initOptions",
      host.guard(() => adopt(renderer)),
    );
    return true;
  });
  findApplications(host, screens);
  onRendererChosen(host, () => host.setStarting(true));
}

function watchRenderer(
  host: EngineHost<Container>,
  renderer: Renderer,
  version: string,
): PixiScreen {
  const screen: PixiScreen = addView(host, {
    release: pixi8,
    textOf,
    surface: () => renderer.canvas,
    makeScreen: (listener) => new PixiScreen(renderer, version, listener),
    describe: () => `pixi ${screen.version} ${renderer.name}`,
  });
  return screen;
}

/**
 * Pixi 8 loads a renderer's code after it has chosen one. To choose, it reads an option that games
 * leave unset and at once tests for WebGL. The test alone means nothing, since Pixi 7 makes the same
 * one, and so does a game that calls `isWebGLSupported`.
 */
function onRendererChosen(host: EngineHost<Container>, listener: () => void): void {
  let optionWasRead = false;
  host.onRead("failIfMajorPerformanceCaveat", () => {
    optionWasRead = true;
    queueMicrotask(() => (optionWasRead = false));
  });
  host.onContext((type, attributes) => {
    const keys = Object.keys(attributes ?? {}).join();
    if (optionWasRead && type === "webgl" && keys === "stencil,failIfMajorPerformanceCaveat")
      listener();
    optionWasRead = false;
  });
}

function versionWithoutHooks(): string {
  const { VERSION = "" } = Reflect.get(globalThis, "PIXI") ?? {};
  // The global may be an older Pixi that is on the page too.
  return /^[1-7]\./.test(VERSION) ? "8" : VERSION || "8";
}
