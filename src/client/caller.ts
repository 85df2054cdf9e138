import type { Condition } from "../protocol/commands/condition.ts";
import type { Commands } from "../protocol/commands/index.ts";
import type { WaitRequest, WaitResult } from "../protocol/commands/wait.ts";
import type { RequestOptions } from "../protocol/envelope.ts";
import type { Status } from "../protocol/status.ts";
import type { TimeoutOption } from "./timeout.ts";

export type WaitOptions = WaitRequest & TimeoutOption;

/** A value of the game's. It has no type here, unless the caller names one. */
// biome-ignore lint/suspicious/noExplicitAny: `unknown` would need a cast in every test.
export type GameValue = any;

export interface CallOptions extends Pick<RequestOptions, "timeout"> {
  /** Aborting it cancels the command in the game. */
  signal?: AbortSignal;
}

/** Any name is allowed, since a game may not have typed its commands; known ones are completed. */
export type CommandName = keyof Commands | (string & {});

export type TypesOf<Name> = Name extends keyof Commands
  ? Commands[Name]
  : { parameters: object; result: unknown };

export type CallArguments<Parameters> =
  Record<never, never> extends Parameters
    ? [parameters?: Parameters, options?: CallOptions]
    : [parameters: Parameters, options?: CallOptions];

/** What locators and wait handles use of the client that made them. */
export interface Caller {
  call<Name extends CommandName>(
    command: Name,
    ...rest: CallArguments<TypesOf<Name>["parameters"]>
  ): Promise<TypesOf<Name>["result"]>;
  status(options?: { patienceMs?: number }): Promise<Status>;
  waitFor(condition: Condition, options?: WaitOptions): Promise<WaitResult>;
}
