import { around } from "../../page/platform/patch.ts";
import type { EngineHost } from "../../page/scene/adapter.ts";
import { isGameObject } from "./kinds.ts";
import { textOf } from "./nodes.ts";
import { objectsBelow } from "./tree.ts";
import type { Game, PhaserNode } from "./types.ts";

type Listener = (self: object, first: unknown, result: unknown) => void;

const patched = new WeakSet<object>();

/** A text that is drawn into a render texture cannot be read there, so the host must know of it. */
export function watchPaintedText({ guard, paintedText }: EngineHost<PhaserNode>, game: Game): void {
  const noteDrawn: Listener = guard((texture, entries) => {
    for (const entry of [entries].flat().map(Object).filter(isGameObject)) {
      for (const object of [entry, ...objectsBelow(entry)]) {
        const text = textOf(object);
        if (text) paintedText.add(texture, text);
      }
    }
  });
  // The class of these textures can only be reached through one of them, so hear of each way to make one.
  const noteMade: Listener = guard((_maker, _first, made) => {
    const texture = (made as { texture?: object } | null)?.texture ?? made;
    afterCalls(texture, ["draw", "batchDraw"], noteDrawn);
  });
  const noteScene: Listener = guard((_plugins, systems) => {
    const { add, make } = systems as Record<"add" | "make", object | undefined>;
    for (const factory of [add, make]) afterCalls(factory, ["renderTexture"], noteMade);
  });
  afterCalls(game.textures, ["addDynamicTexture"], noteMade);
  afterCalls(game.plugins, ["addToScene"], noteScene);
}

function afterCalls(instance: unknown, methods: string[], listener: Listener): void {
  const prototype = instance && Object.getPrototypeOf(instance);
  if (!prototype || patched.has(prototype)) return;
  patched.add(prototype);
  for (const method of methods) {
    around<object>(prototype, method, (call, self, [first]) => {
      const result = call();
      listener(self, first, result);
      return result;
    });
  }
}
