/** Sorts the page's live objects for `toLeak`. Only a debugger can list them, so Node hands them in. */
import type { Counter } from "../../protocol/census.ts";
import { clip, quote } from "../../util/text.ts";
import type { Clock } from "../clock/clock.ts";
import type { Executor } from "../commands/executor.ts";
import type { Scene } from "../scene/scene.ts";
import { countGpuObjects } from "./gpu-objects.ts";

interface Parts {
  clock: Clock;
  scene: Scene;
  executor: Executor;
}

export function createCensus({ clock, scene, executor }: Parts): Counter {
  const gpuObjectsOf = countGpuObjects();
  const { graph } = scene;

  function nameOf(object: object): string {
    if (object === window) return "window";
    if (object instanceof Element) return `<${object.localName}${object.id && `#${object.id}`}>`;
    const className = `${object.constructor?.name}`;
    if (!graph.isNode(object)) return className;
    const [label, [type = className]] = [graph.label(object), graph.types(object)];
    return label && label !== type ? `${type} ${quote(label)}` : type;
  }

  /** An emitter's class says little, so it is named by a scene object that has it: `Game.registry`. */
  function fieldNames(objects: object[]): Map<unknown, string> {
    const names = new Map<unknown, string>();
    eachOf(objects, (node) => {
      if (!graph.isNode(node)) return;
      for (const key of Object.keys(node)) {
        const value = ownValue(node, key);
        if (!(value instanceof Object) || graph.isNode(value) || !emitterListeners(value)) continue;
        // The objects come in no fixed order, and the name must not change between measurements.
        const [name, known] = [`${nameOf(node)}.${key}`, names.get(value)];
        if (!known || (name.length - known.length || name.localeCompare(known)) < 0)
          names.set(value, name);
      }
    });
    return names;
  }

  function placeOf(node: object): string {
    if (scene.isDestroyed(node)) return "destroyed but still held";
    return scene.isOnStage(node) ? "in the scene" : "outside the scene";
  }

  const take: Counter["take"] = (objects, listenersOf) => {
    const counts = new Map<string, number>();
    const add = (what: string, count = 1): void => {
      // Games number their names, and `enemy-17` is one more `enemy-#`.
      const kind = what.replace(/(?<![A-Za-z\d])\d+|\d+(?=[">])/g, "#");
      counts.set(kind, (counts.get(kind) ?? 0) + count);
    };
    const fields = fieldNames(objects);
    const addListeners = (target: object, byEvent: object): void => {
      for (const [event, listeners] of Object.entries(byEvent))
        add(
          `listeners for ${quote(event)} on ${fields.get(target) ?? nameOf(target)}`,
          [listeners].flat().length,
        );
    };

    // The list lacks elements that no script has touched.
    eachOf(new Set([window, ...document.querySelectorAll("*"), ...objects]), (object) => {
      if (object instanceof EventTarget) addListeners(object, listenersOf(object));
      if (object instanceof Element)
        add(`${nameOf(object)} elements ${object.isConnected ? "in" : "outside"} the document`);
      else if (graph.isNode(object)) add(`${nameOf(object)} objects ${placeOf(object)}`);
      for (const [what, count] of gpuObjectsOf(object)) add(what, count);
      const emitted = emitterListeners(object);
      if (emitted) addListeners(object, emitted);
    });
    for (const { handler, repeats } of clock.timers.pending)
      add(`${repeats ? "intervals" : "timeouts"} that call ${callbackName(handler)}`);
    for (const callback of clock.frames.pending)
      add(`frame requests that call ${callbackName(callback)}`);
    return {
      counts: Object.fromEntries(counts),
      hasWebAssembly: objects.some(
        (object) => object instanceof WebAssembly.Memory && object.buffer.byteLength > 0,
      ),
    };
  };
  return { take, release: () => executor.history.clear() };
}

function eachOf(objects: Iterable<object>, visit: (object: object) => void): void {
  for (const object of objects) {
    // A prototype is no instance, and the object behind `window` would count its listeners twice.
    if (Object.hasOwn(object, "constructor") || (object !== window && object instanceof Window))
      continue;
    try {
      visit(object);
    } catch {
      // It only looks like what it was taken for, or is half built. The heap's count still has it.
    }
  }
}

/** It runs no getter. */
function ownValue(object: object, key: string): unknown {
  return Object.getOwnPropertyDescriptor(object, key)?.value;
}

/** Pixi's and Phaser's emitters keep theirs in `_events`, and three.js's in `_listeners`. */
function emitterListeners(object: object): object | undefined {
  const listeners = ownValue(object, "_events") ?? ownValue(object, "_listeners");
  return typeof listeners === "object" && listeners && !Array.isArray(listeners)
    ? listeners
    : undefined;
}

function callbackName(callback: { name: string }): string {
  return `\`${callback.name || clip(String(callback).replace(/\s+/g, " "), 60)}\``;
}
