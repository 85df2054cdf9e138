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
  // The class of these textures can only be reached through one of them.
  const noteMade: Listener = guard((_manager, _key, texture) => {
    if (texture) afterCalls(texture, ["draw", "batchDraw"], noteDrawn);
  });
  afterCalls(game.textures, ["addDynamicTexture"], noteMade);
}

function afterCalls(instance: object, methods: string[], listener: Listener): void {
  const prototype = Object.getPrototypeOf(instance);
  if (patched.has(prototype)) return;
  patched.add(prototype);
  for (const method of methods) {
    around<object>(prototype, method, (call, self, [first]) => {
      const result = call();
      listener(self, first, result);
      return result;
    });
  }
}
