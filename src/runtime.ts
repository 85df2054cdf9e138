import workerSource from "virtual:worker-source";
import { pixiAdapter } from "./engines/pixi/adapter.ts";
import { threeAdapter } from "./engines/three/adapter.ts";
import { sourcesFor } from "./page/clock/sources/list.ts";
import { connectWorker } from "./page/connect-worker.ts";
import { createGlobal, type SameframeGlobal } from "./page/devtools/global.ts";
import { addFeatures } from "./page/features.ts";
import { isGameFrame } from "./page/platform/game-frame.ts";
import { hidePatchSources } from "./page/platform/patch.ts";
import { Runtime } from "./page/runtime.ts";
import { OPTIONS_GLOBAL, type RuntimeOptions } from "./protocol/options.ts";

const options: RuntimeOptions = { ...Reflect.get(globalThis, OPTIONS_GLOBAL) };

// An init script runs in every frame of the page.
if (isGameFrame(options.iframe) && !Object.hasOwn(window, "sameframe")) {
  hidePatchSources();
  const runtime = new Runtime(options, [pixiAdapter, threeAdapter]);
  addFeatures(runtime);
  connectWorker(runtime, workerSource);
  // After the worker has started, which is no load of the game's.
  runtime.clock.install(sourcesFor(runtime));
  runtime.gate.start();
  Object.assign(window, { sameframe: createGlobal(runtime) });
}
(window as { sameframe?: SameframeGlobal }).sameframe?.join?.(options);
