import type { GameError } from "./game-error.ts";

/** A failure with a stable code. Handlers throw it, and the client's `call` rejects with it. */
export class CommandError extends Error {
  override readonly name: string = "CommandError";
  readonly errorCode: string;
  readonly details: unknown;
  /** What the game threw while the command ran. */
  declare gameErrors?: GameError[];

  constructor(errorCode: string, message: string, details?: unknown) {
    super(message);
    this.errorCode = errorCode;
    this.details = details;
  }
}

/** Goes by shape, since a game's bundle and the runtime each hold their own copy of the class. */
export function isCommandError(value: unknown): value is CommandError {
  return value instanceof Error && value.name === "CommandError" && "errorCode" in value;
}

export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}
