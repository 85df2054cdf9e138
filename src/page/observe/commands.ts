import {
  clearConsole,
  evaluate,
  getPerformanceStats,
  type PerformanceStats,
  readConsole,
} from "../../protocol/commands/observe.ts";
import type { Runtime } from "../runtime.ts";
import { toPlainJson } from "../values/plain-json.ts";
import { compileScript } from "./compile.ts";
import { FrameTimes } from "./frame-times.ts";
import { LogRecorder } from "./log-recorder.ts";

export function addObserveCommands(runtime: Runtime): void {
  const { registry, clock, scene } = runtime;
  const recorder = new LogRecorder(runtime);
  const times = new FrameTimes(clock.frames);

  registry.addBuiltIn(readConsole, (query) => recorder.log.read(query));

  registry.addBuiltIn(clearConsole, () => ({
    cleared: recorder.clear(),
    cursor: recorder.log.cursor,
  }));

  registry.addBuiltIn(getPerformanceStats, () => {
    const stage = scene.graph.stage();
    return {
      frame: clock.frames.count,
      fps: clock.framesComing ? times.fps() : 0,
      frameTimeMs: times.lengths(),
      nodes: stage ? scene.subtree(stage).length : null,
      memory: readMemory(),
    };
  });

  registry.addBuiltIn(evaluate, ({ code }, { warn }) => {
    const { run, valueless } = compileScript(runtime, code, true);
    if (valueless) warn("The code is statements with no return, so its result is null.");
    const plain = (value: unknown): unknown => toPlainJson(value, scene);
    const value = run();
    return value instanceof Promise ? value.then(plain) : plain(value);
  });
}

function readMemory(): PerformanceStats["memory"] {
  // Chromium alone has it.
  const heap = Reflect.get(globalThis.performance, "memory");
  if (!heap) return null;
  return {
    usedBytes: heap.usedJSHeapSize,
    totalBytes: heap.totalJSHeapSize,
    limitBytes: heap.jsHeapSizeLimit,
  };
}
