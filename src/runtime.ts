import workerSource from "virtual:worker-source";
import { canvas2dAdapter } from "./engines/canvas2d/adapter.ts";
import { phaserAdapter } from "./engines/phaser/adapter.ts";
import { pixiAdapter } from "./engines/pixi/adapter.ts";
import { pixi7Adapter } from "./engines/pixi/v7/adapter.ts";
import { threeAdapter } from "./engines/three/adapter.ts";
import { sourcesFor } from "./page/clock/sources/list.ts";
import { connectWorker } from "./page/connect-worker.ts";
import { createGlobal, type SameframeGlobal } from "./page/devtools/global.ts";
import { addFeatures } from "./page/features.ts";
import { gameApiOf } from "./page/game-api.ts";
import { createCensus } from "./page/observe/census.ts";
import { createParts } from "./page/parts.ts";
import { hidePatchSources } from "./page/platform/patch.ts";
import { addRecording, arrive } from "./page/recording/start.ts";
import type { RuntimeOptions } from "./protocol/options.ts";
import { OPTIONS_GLOBAL } from "./protocol/page-names.ts";

const options: RuntimeOptions = { ...Reflect.get(globalThis, OPTIONS_GLOBAL) };

if (!Object.hasOwn(window, "sameframe")) {
  hidePatchSources();
  const adapters = [pixiAdapter, pixi7Adapter, phaserAdapter, threeAdapter, canvas2dAdapter];
  const arrival = arrive(options);
  const parts = createParts(options, adapters, arrival.handover);
  const { devices } = addFeatures(parts);
  connectWorker(parts, workerSource);
  // After the worker has started, which is no load of the game's.
  parts.clock.install(sourcesFor({ ...parts, ...arrival }));
  addRecording({ ...parts, ...arrival, devices });
  parts.gate.start();
  const sameframe = createGlobal(parts, gameApiOf(parts));
  Object.defineProperty(sameframe, "census", { value: createCensus(parts) });
  Object.assign(window, { sameframe });
}
(window as { sameframe?: SameframeGlobal }).sameframe?.join?.(options);
