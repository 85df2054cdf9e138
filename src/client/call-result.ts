import { unwrap } from "../common/envelope.ts";
import type * as builtIns from "../protocol/commands/built-ins.ts";
import { builtInNamed } from "../protocol/commands/index.ts";
import type { Envelope } from "../protocol/envelope.ts";
import type { GameError } from "../protocol/game-error.ts";

type BuiltInName = (typeof builtIns)[keyof typeof builtIns]["name"];

/** A result as `call` gives it. With no envelope around it, an object carries the game's errors itself. */
export type CallResult<Name, Result> =
  Name extends Exclude<BuiltInName, "eval"> ? Result & { gameErrors?: GameError[] } : Result;

export function callResult(command: string, envelope: Envelope): unknown {
  const result = unwrap(envelope);
  if (!envelope.gameErrors || typeof result !== "object" || result === null) return result;
  // What eval or a game's command returns is the game's data, whose keys must stay as they are.
  const enumerable = command !== "eval" && builtInNamed(command) !== undefined;
  return Object.defineProperty(result, "gameErrors", { value: envelope.gameErrors, enumerable });
}
