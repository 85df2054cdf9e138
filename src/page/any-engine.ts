import type { Engine, EngineAdapter, EngineHost } from "./engine.ts";

export type Adapters = readonly [EngineAdapter, ...EngineAdapter[]];

/**
 * One `Engine` for several adapters. The first to find a renderer is the page's from then on, and
 * until then the first in the list answers. Its functions are copied over those that the features
 * hold, so that walking a large scene pays for no forwarding; they must not use `this`.
 */
export function anyEngine(adapters: Adapters, host: EngineHost): Engine {
  let chosen: Engine | undefined;
  const engines = adapters.map((adapter) => {
    const rendered = (): void => {
      if (choose() === engine) host.rendered();
    };
    const engine: Engine = adapter({ ...host, rendered });
    return engine;
  });

  /** What features hold from the start, or ask before there is a choice. */
  const fixed = {
    scene: {} as Engine["scene"],
    pointer: {} as Engine["pointer"],
    describe: (): string | undefined => choose()?.describe(),
    isStarting: (): boolean => engines.some((engine) => engine.isStarting()),
  };
  const onChange: Engine["scene"]["onChange"] = (listener) => {
    for (const { scene } of engines) scene.onChange(listener);
  };
  const shared = {} as Engine;

  function become(engine: Engine): void {
    Object.assign(fixed.scene, engine.scene, { onChange });
    Object.assign(fixed.pointer, engine.pointer);
    Object.assign(shared, engine, fixed);
  }

  function choose(): Engine | undefined {
    if (chosen) return chosen;
    chosen = engines.find((engine) => engine.describe());
    if (chosen) become(chosen);
    return chosen;
  }

  become(engines[0] as Engine);
  return shared;
}
