import type { EngineAdapter } from "../page/scene/adapter.ts";
import type { GameApi } from "../protocol/game-api.ts";

export type { EngineAdapter, EngineHost, NodeReader, View } from "../page/scene/adapter.ts";
export type { Clipping, Editing, Hit, Picking, ValueRule } from "../page/scene/capabilities.ts";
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

/** Lets targets see another engine. It may be called at any time. See docs/your-engine.md. */
export const registerEngine = <Item extends object>(adapter: EngineAdapter<Item>): void =>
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
