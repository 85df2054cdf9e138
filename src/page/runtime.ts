import type { RuntimeOptions } from "../protocol/options.ts";
import type { PageState } from "../protocol/status.ts";
import { Signal } from "../util/signal.ts";
import { Clock } from "./clock/clock.ts";
import { Executor } from "./commands/executor.ts";
import { Registry } from "./commands/registry.ts";
import { Drawing } from "./graphics/drawing.ts";
import { GameErrors } from "./observe/game-errors.ts";
import { Canvases } from "./platform/canvases.ts";
import { ShadowRoots } from "./platform/shadow-roots.ts";
import { WorkerLink } from "./platform/worker-link.ts";
import { PlayModes } from "./play/play-mode.ts";
import type { EngineAdapter } from "./scene/adapter.ts";
import { Engines } from "./scene/engines.ts";
import { Scene } from "./scene/scene.ts";
import { SettleGate } from "./settle-gate.ts";
import { Enums } from "./values/enums.ts";
import { toPlainJson } from "./values/plain-json.ts";
import { playRoots, Roots } from "./values/roots.ts";

/** The parts that features share, and the events between them. Features add nothing to it. */
export class Runtime {
  /** The game has just rendered its stage to the screen. */
  readonly rendered = new Signal();
  /** A command may have changed what the game would draw. */
  readonly sceneChanged = new Signal();
  readonly commandFinished = new Signal();
  /** Ten times a second of real time, even in a hidden tab. Less often while nothing but frames goes on. */
  readonly pulsed = new Signal();
  /** A pulse while no frame is coming and nothing holds the game. */
  readonly idle = new Signal();

  readonly options: RuntimeOptions;
  readonly link = new WorkerLink();
  readonly shadowRoots = new ShadowRoots();
  readonly canvases: Canvases;
  readonly drawing: Drawing;
  readonly enums = new Enums();
  readonly roots: Roots;
  readonly executor: Executor;
  readonly clock: Clock;
  readonly gameErrors: GameErrors;
  readonly play: PlayModes;
  readonly engines: Engines;
  readonly scene: Scene;
  readonly registry: Registry;
  readonly gate: SettleGate;

  constructor(options: RuntimeOptions, adapters: readonly EngineAdapter[]) {
    this.options = options;
    this.canvases = new Canvases(this.shadowRoots, options.canvas);
    this.clock = new Clock(options, this.shadowRoots);
    this.gameErrors = new GameErrors(this.clock.frames);
    this.play = new PlayModes(this.clock);
    this.engines = new Engines(this.canvases);
    this.engines.rendered.on(() => this.rendered.emit());
    this.engines.paintedText.watchCanvases();
    for (const adapter of adapters) this.engines.install(adapter);
    this.drawing = new Drawing(this);
    this.scene = new Scene(this.engines, this.canvases, this.shadowRoots);
    const builtInRoots = (): Record<string, unknown> => ({
      ...playRoots(this.play.mode, this.clock),
      ...this.engines.roots(),
    });
    this.roots = new Roots(this.scene, builtInRoots, options.eval === true);
    this.registry = new Registry(this);
    this.executor = new Executor({
      registry: this.registry,
      sceneChanged: this.sceneChanged,
      serialize: (result) => toPlainJson(result, this.scene),
    });
    this.gate = new SettleGate(this);
  }

  state(): PageState {
    const clockWarnings = this.clock.warnings();
    const uncontrolled = this.clock.uncontrolled();
    return {
      mode: this.options.mode ?? "player",
      playMode: this.play.mode,
      clock: this.clock.name,
      seed: this.clock.seed,
      ...(clockWarnings.length > 0 && { clockWarnings }),
      ...(uncontrolled.length > 0 && { uncontrolled }),
      frame: this.clock.frames.count,
      renderer: this.engines.describe() ?? null,
      contextLost: this.canvases.contextLost(),
      url: location.href,
      pending: this.gate.pending(),
      startError: this.gate.startError,
    };
  }
}
