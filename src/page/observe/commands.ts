import {
  clearConsole,
  evaluate,
  getPerformanceStats,
  getSounds,
  type PerformanceStats,
  readConsole,
} from "../../protocol/commands/observe.ts";
import type { Clock } from "../clock/clock.ts";
import type { SoundLog } from "../clock/sources/media/sound-log.ts";
import type { Registry } from "../commands/registry.ts";
import { DomNode } from "../scene/dom/node.ts";
import type { Scene } from "../scene/scene.ts";
import { findOnlyTarget } from "../scene/targets.ts";
import { toPlainJson } from "../values/plain-json.ts";
import { compileScript, type ScriptScope } from "./compile.ts";
import { FrameTimes } from "./frame-times.ts";
import type { LogRecorder } from "./log-recorder.ts";

export function addConsoleCommands(registry: Registry, recorder: LogRecorder): void {
  registry.addBuiltIn(readConsole, (query) => recorder.log.read(query));

  registry.addBuiltIn(clearConsole, () => ({
    cleared: recorder.clear(),
    cursor: recorder.log.cursor,
  }));
}

export function addGetSounds(registry: Registry, log: SoundLog): void {
  registry.addBuiltIn(getSounds, ({ since }, { warn }) => {
    const { sounds, gaps } = log.read(since);
    for (const gap of gaps) warn(gap);
    return { sounds };
  });
}

export function addPerformanceStats(
  registry: Registry,
  clock: Clock,
  scene: Scene,
  forcedDraws: () => PerformanceStats["forcedDraws"],
): void {
  const times = new FrameTimes(clock.frames);
  registry.addBuiltIn(getPerformanceStats, () => {
    const stage = scene.graph.stage();
    return {
      frame: clock.frames.count,
      fps: clock.framesComing ? times.fps() : 0,
      frameTimeMs: times.lengths(),
      nodes: stage ? scene.graph.subtree(stage).length : null,
      memory: readMemory(),
      forcedDraws: forcedDraws(),
    };
  });
}

export function addEval(registry: Registry, scope: ScriptScope, scene: Scene): void {
  registry.addBuiltIn(evaluate, ({ code, target }, { warn }) => {
    const { run, valueless } = compileScript(
      scope,
      code,
      true,
      target === undefined ? [] : ["target"],
    );
    const object = target === undefined ? undefined : findOnlyTarget(scene, target);
    const plain = (value: unknown): unknown => {
      if (valueless) warn("The code is statements with no return, so its result is null.");
      return toPlainJson(value, scene);
    };
    const value = run(object instanceof DomNode ? object.element : object);
    return value instanceof Promise ? value.then(plain) : plain(value);
  });
}

function readMemory(): PerformanceStats["memory"] {
  // Chromium alone has it.
  const heap = Reflect.get(performance, "memory");
  if (!heap) return null;
  return {
    usedBytes: heap.usedJSHeapSize,
    totalBytes: heap.totalJSHeapSize,
    limitBytes: heap.jsHeapSizeLimit,
  };
}
