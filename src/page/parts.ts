import type { RuntimeOptions } from "../protocol/options.ts";
import { Signal } from "../util/signal.ts";
import { Clock } from "./clock/clock.ts";
import { SoundLog } from "./clock/sources/media/sound-log.ts";
import { Executor } from "./commands/executor.ts";
import { Registry } from "./commands/registry.ts";
import { Drawing } from "./graphics/drawing.ts";
import { GameErrors } from "./observe/game-errors.ts";
import { Canvases } from "./platform/canvases.ts";
import type { Handover } from "./platform/handover.ts";
import { ShadowRoots } from "./platform/shadow-roots.ts";
import { WorkerLink } from "./platform/worker-link.ts";
import { PlayModes } from "./play/play-mode.ts";
import { RunState } from "./recording/run-state.ts";
import type { EngineAdapter } from "./scene/adapter.ts";
import { trackPressListeners } from "./scene/dom/controls.ts";
import { DomTree } from "./scene/dom/tree.ts";
import { Engines } from "./scene/engines.ts";
import { Scene } from "./scene/scene.ts";
import { SettleGate } from "./settle-gate.ts";
import { Enums } from "./values/enums.ts";
import { toPlainJson } from "./values/plain-json.ts";
import { playRoots, Roots } from "./values/roots.ts";

/**
 * Builds the parts that the features share. Each is given what it uses, all of which exists by then.
 * Only the wiring beside this file sees them all.
 */
export function createParts(
  options: RuntimeOptions,
  adapters: readonly EngineAdapter[],
  handover: Handover,
) {
  const signals = {
    /** A command may have changed what the game would draw. */
    sceneChanged: new Signal(),
    commandFinished: new Signal(),
    /** Ten times a second of real time, even in a hidden tab. Less often while only frames run. */
    pulsed: new Signal(),
    /** A pulse while no frame is coming and nothing holds the game. */
    idle: new Signal(),
  };
  const link = new WorkerLink();
  const shadowRoots = new ShadowRoots();
  const canvases = new Canvases(shadowRoots, options.canvas);
  const clock = new Clock(options, shadowRoots);
  const gameErrors = new GameErrors(clock.frames, clock.fixedStep.taskBegan);
  const play = new PlayModes(clock);

  const engines = new Engines(canvases, clock.frames);
  const { rendered } = engines;
  for (const adapter of adapters) engines.install(adapter);
  const drawing = new Drawing({
    options,
    clock,
    canvases,
    willRepaint: () => engines.isStarting(),
  });
  trackPressListeners();
  const dom = new DomTree(shadowRoots, () => engines.readsText());
  const scene = new Scene(engines, canvases, shadowRoots, dom);

  scene.privateMembers = options.privateMembers === true;
  const enums = new Enums();
  const builtInRoots = (): Record<string, unknown> => ({
    ...playRoots(play.mode, clock),
    ...engines.roots(),
  });
  const roots = new Roots(scene, builtInRoots, options.eval === true);

  const registry = new Registry({ link, play });
  const executor = new Executor({
    registry,
    sceneChanged: signals.sceneChanged,
    serialize: (result) => toPlainJson(result, scene),
  });
  const gate = new SettleGate({ clock, engines, canvases, options, rendered, idle: signals.idle });
  scene.isReady = (): boolean => gate.open;

  return {
    ...signals,
    rendered,
    options,
    handover,
    link,
    shadowRoots,
    canvases,
    clock,
    gameErrors,
    sounds: new SoundLog(clock.frames),
    play,
    engines,
    drawing,
    scene,
    enums,
    roots,
    registry,
    executor,
    gate,
    run: new RunState(),
  };
}

export type Parts = ReturnType<typeof createParts>;
