import type { CommandDefinition } from "../protocol/command.ts";
import type { GameApi } from "../protocol/game-api.ts";
import { addEditListener } from "./edits/repaint.ts";
import type { Parts } from "./parts.ts";

export function gameApiOf({
  roots,
  scene,
  enums,
  registry,
  play,
  gate,
  sceneChanged,
}: Parts): GameApi {
  return {
    expose: (values) => roots.expose(values),
    registerType: (name, type) => scene.types.register(name, type),
    registerEnum: (owner, member, names) => enums.register(owner, member, names),
    track: (object) => scene.track(object),
    untrack: (object) => scene.untrack(object),
    registerEngine: (adapter) => scene.engines.register(adapter),
    registerCommand: (command) => registry.register(command as CommandDefinition),
    unregisterCommand: (name) => registry.unregister(name),
    registerPlayHooks: (hooks) => play.registerHooks(hooks),
    notifyPlayMode: (mode) => play.notify(mode),
    onEdit: (listener) => addEditListener(sceneChanged, listener),
    holdReady: (promise, label) => gate.holdReady(promise, label),
  };
}
