import type { z } from "zod";
import type { CommandDefinition } from "./command.ts";

export type AnyClass = abstract new (...parameters: never[]) => object;

/** A TypeScript `enum`, or a plain object of names and values. */
export type EnumObject = Readonly<Record<string, string | number>>;

export interface PlayHooks {
  /** Starts the game. Called by `editor_play` from `stopped`. */
  play(): unknown;
  /** Returns the game to where it was before `play`. Called by `editor_stop`. */
  stop(): unknown;
}

/** What game code can tell the harness. Both the `sameframe` entry and the global have these. */
export interface GameApi {
  /** Makes each entry a root for member paths. */
  expose(roots: Readonly<Record<string, unknown>>): void;
  /** Gives a class a `findType` name that survives minification. */
  registerType(name: string, type: AnyClass): void;
  /** Reads `member` of `owner` (a class or one object) by the names of `names`. */
  registerEnum(owner: object, member: string, names: EnumObject): void;
  /** Lets `findType` and targets find an object that is not on the stage, until `untrack`. */
  track(object: object): void;
  untrack(object: object): void;
  /** Lets the harness read another engine. `EngineAdapter` in the `sameframe` entry is its full type. */
  registerEngine(adapter: { name: string; install(host: never): object }): void;
  /** Throws if the name is taken. */
  registerCommand<Args extends z.ZodType, Result>(command: CommandDefinition<Args, Result>): void;
  /** False if no removable command has that name. */
  unregisterCommand(name: string): boolean;
  /** A game with hooks starts `stopped`. */
  registerPlayHooks(hooks: PlayHooks): void;
  /** Reports that the game started or stopped by itself, as from its own Play button. */
  notifyPlayMode(mode: "playing" | "stopped"): void;
  /** Calls `listener` after each command that may have changed the game, as a paused one runs no update. */
  onEdit(listener: () => void): void;
  /** Keeps the game `settling` until the promise resolves. `label` names it in errors. */
  holdReady(promise: PromiseLike<unknown>, label?: string): void;
}
