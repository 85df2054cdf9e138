import type { GameApi } from "../protocol/game-api.ts";

export type {
  CommandContext,
  CommandDefinition,
  CommandTypes,
  Edit,
  HandlerContext,
} from "../protocol/command.ts";
export { CommandError } from "../protocol/command-error.ts";
export type { Commands } from "../protocol/commands/index.ts";
export { defineCommand } from "../protocol/defined-command.ts";
export type { PlayHooks } from "../protocol/game-api.ts";

/** Absent in a production build, where every function here does nothing. */
function runtime(): GameApi | undefined {
  return (globalThis as { sameframe?: GameApi }).sameframe;
}

export const expose: GameApi["expose"] = (roots) => runtime()?.expose(roots);

export const registerType: GameApi["registerType"] = (name, type) =>
  runtime()?.registerType(name, type);

export const registerEnum: GameApi["registerEnum"] = (owner, member, names) =>
  runtime()?.registerEnum(owner, member, names);

export const track: GameApi["track"] = (object) => runtime()?.track(object);

export const untrack: GameApi["untrack"] = (object) => runtime()?.untrack(object);

export const registerEngine: GameApi["registerEngine"] = (adapter) =>
  runtime()?.registerEngine(adapter);

export const registerCommand: GameApi["registerCommand"] = (command) =>
  runtime()?.registerCommand(command);

export const unregisterCommand: GameApi["unregisterCommand"] = (name) =>
  runtime()?.unregisterCommand(name) ?? false;

export const registerPlayHooks: GameApi["registerPlayHooks"] = (hooks) =>
  runtime()?.registerPlayHooks(hooks);

export const notifyPlayMode: GameApi["notifyPlayMode"] = (mode) => runtime()?.notifyPlayMode(mode);

export const onEdit: GameApi["onEdit"] = (listener) => runtime()?.onEdit(listener);

export const holdReady: GameApi["holdReady"] = (promise, label) =>
  runtime()?.holdReady(promise, label);
