import type { z } from "zod";
import type { CommandDefinition } from "./command.ts";

/** Plain text, since a game's bundle and the runtime each hold their own copy of this. */
const MARK = "sameframe.command";

/** Types a command without registering it. Exported from a `*.commands.ts` file, it is discovered. */
export function defineCommand<
  Args extends z.ZodType = z.ZodObject,
  Result = unknown,
  Gated extends boolean = false,
>(
  command: CommandDefinition<Args, Result> & { requiresConfirm?: Gated },
): CommandDefinition<Args, Result> & (Gated extends true ? { requiresConfirm: true } : unknown);
export function defineCommand(command: CommandDefinition): CommandDefinition {
  return Object.assign({ [MARK]: true }, command);
}

export function isDefinedCommand(value: unknown): value is CommandDefinition {
  return typeof value === "object" && value !== null && MARK in value;
}
