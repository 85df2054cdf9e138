import type { Application, Container } from "pixi.js";
import type { Aspect, SceneGraph } from "../../page/scene/graph.ts";
import { onPixiInit } from "./init-hook.ts";
import { unwrap } from "./unwrap.ts";

const LABEL = Symbol("label");

type Labelled = Container & { [LABEL]?: unknown };
type Report = (aspect: Aspect, node?: Container) => void;
type Emitter = { emit(...parameters: unknown[]): boolean };

/** The prototype of Pixi's own `Container`, whatever the node's class. */
export function containerPrototype(node: Container): Container {
  let prototype = node;
  for (let at = node; at && "addChild" in at; at = Object.getPrototypeOf(at)) prototype = at;
  return prototype;
}

/** Hears of changes from Pixi's prototypes, so that nobody has to walk the tree to find them. */
export function changeHooks(): Pick<SceneGraph, "onChange" | "watch"> & { report: Report } {
  let report: Report = () => {};
  const hooks = new WeakSet<object>();

  function hookPlace(node: Container): boolean {
    if (hooks.has(node.emit)) return true;
    const prototype = containerPrototype(node) as unknown as Emitter;
    const { emit } = prototype;
    if (hooks.has(emit)) return true;
    prototype.emit = function (this: Container, ...parameters: unknown[]): boolean {
      if (parameters[0] === "added" || parameters[0] === "removed") report("place", this);
      return emit.apply(this, parameters);
    };
    hooks.add(prototype.emit);
    return true;
  }

  function hookSetter(node: Container, aspect: Aspect): boolean {
    let holder = node;
    while (holder && !Object.hasOwn(holder, aspect)) holder = Object.getPrototypeOf(holder);
    if (!holder) return true;
    const { set, configurable } = Object.getOwnPropertyDescriptor(holder, aspect) ?? {};
    if (!set || !configurable) return false;
    if (hooks.has(set)) return true;
    function hook(this: Container, value: unknown): void {
      set?.call(this, value);
      report(aspect, this);
    }
    hooks.add(hook);
    Object.defineProperty(holder, aspect, { set: hook });
    return true;
  }

  /** What is hooked for one node of a class is hooked for all that have no such field of their own. */
  const hookedByClass = new Map<Aspect, WeakMap<object, boolean>>();
  function watch(node: Container, aspect: Aspect): boolean {
    if (aspect === "place") return hookPlace(node);
    if (Object.hasOwn(node, aspect)) return hookSetter(node, aspect);
    const byClass = hookedByClass.get(aspect) ?? new WeakMap<object, boolean>();
    const prototype = Object.getPrototypeOf(node);
    const known = byClass.get(prototype);
    if (known !== undefined) return known;
    const hooked = hookSetter(node, aspect);
    hookedByClass.set(aspect, byClass.set(prototype, hooked));
    return hooked;
  }

  // A label is a plain field. It needs a setter before the game's objects get labels of their own.
  onPixiInit<Application>("__PIXI_APP_INIT__", ({ stage }) => {
    const prototype = containerPrototype(stage);
    if (Object.getOwnPropertyDescriptor(prototype, "label")?.set) return;
    Object.defineProperty(prototype, "label", {
      configurable: true,
      get(this: Labelled): unknown {
        return LABEL in this ? this[LABEL] : null;
      },
      set(this: Labelled, label: unknown): void {
        this[LABEL] = label;
      },
    });
  });

  return {
    onChange: (listener) => {
      report = (aspect, node): void => listener(aspect, node && unwrap(node));
    },
    report: (aspect, node) => report(aspect, node),
    watch,
  };
}
