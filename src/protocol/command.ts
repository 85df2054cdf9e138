import type { z } from "zod";
import { lazily } from "../util/lazily.ts";
import type { ClockName, Progress } from "./status.ts";

/** What a handler gets beside its parameters. */
export interface CommandContext {
  /** Aborted when the request times out, is canceled, or its client goes away. */
  readonly signal: AbortSignal;
  progress(progress: Progress): void;
  /** Adds a line to the envelope's `warnings`. */
  warn(message: string): void;
}

/** One change that has been made, and how to take it back and make it again. Both are synchronous. */
export interface Edit {
  undo(): void;
  redo(): void;
}

export interface HandlerContext extends CommandContext {
  /** All of a command's edits are one undo step. If the command fails, they are undone at once. */
  recordUndo(edit: Edit): void;
}

export interface CommandPolicy {
  /** True (the default): takes its turn in the queue, behind the settle gate. False: skips both. */
  mainThreadRequired?: boolean;
  /** Left out of the catalog under the dev server, though it still runs there. */
  runtimeOnly?: boolean;
  /** Promises to change nothing, so a capture after it needs no repaint. */
  readOnly?: boolean;
  /** Promises to record every change with `recordUndo`, so it may be part of a transaction. */
  undoable?: boolean;
  /** Adds `confirm` and `dry_run` to its parameters, and refuses a call that has neither. */
  requiresConfirm?: boolean;
}

/** A command as data: everything but its handler. */
export interface CommandSpec<Args extends z.ZodType = z.ZodType> extends CommandPolicy {
  name: string;
  description: string;
  /** Lowercase paths such as `editor/playmode`. */
  tags?: readonly string[];
  package?: string;
  /** A `z.object`. The order of its keys is the positional order on a command line. */
  args?: Args;
  /** The result of a `dry_run`, in place of one that repeats the parameters. It changes nothing. */
  preview?(parameters: z.output<Args>): unknown;
}

export type CommandHandler<Args extends z.ZodType, Result> = (
  parameters: z.output<Args>,
  context: HandlerContext,
) => Result | Promise<Result>;

export interface CommandDefinition<Args extends z.ZodType = z.ZodType, Result = unknown>
  extends CommandSpec<Args> {
  handler(parameters: z.output<Args>, context: HandlerContext): Result | Promise<Result>;
}

/** How one call is queued, where that depends on its parameters. */
export interface Schedule {
  takesTurn: boolean;
  /** How long the call may rightly block. It is added to the default request timeout. */
  blocksMs: number;
}

/** A `blocksMs` for a call that runs frames. It allows for a display of ten frames a second. */
export function allowanceMs(frames: number, extraSeconds = 0): number {
  const week = 7 * 24 * 3600 * 1000;
  return Math.min(frames * 100 + extraSeconds * 1000, week);
}

/** A built-in command. The worker knows these without asking the page. */
export interface BuiltInSpec<Args extends z.ZodType = z.ZodType, Result = unknown>
  extends CommandSpec<Args> {
  args: Args;
  /** It has effects, but any on the scene reach the canvas through the game's own frames. */
  keepsPicture?: boolean;
  /** A recording holds it, though it keeps the picture. */
  recorded?: boolean;
  /** True for a call that cannot finish unless frames run. */
  needsFrames?(parameters: z.output<Args>): boolean;
  schedule?(parameters: z.output<Args>, clock: ClockName): Schedule;
  /** Never set: it carries the result type to the handler and the client. */
  readonly result?: Result;
}

/** Whether a replay must run it. Input is recorded event by event, and steps not at all. */
export function isRecorded(
  spec: Pick<BuiltInSpec, "readOnly" | "keepsPicture" | "recorded">,
): boolean {
  return spec.recorded ?? !(spec.readOnly || spec.keepsPicture);
}

/** Curried so that `Result` can be given while `Args` is inferred. */
export function declare<Result>(): <const Name extends string, Args extends z.ZodType>(
  spec: Omit<BuiltInSpec<Args, Result>, "args"> & {
    name: Name;
    tags: readonly string[];
    /** Called when the command is first used. */
    args(): Args;
  },
) => BuiltInSpec<Args, Result> & { name: Name } {
  return (spec) => {
    const args = lazily(spec.args);
    return {
      ...spec,
      package: "sameframe",
      get args() {
        return args();
      },
    };
  };
}

type Gated<Command, Parameters> = Command extends { requiresConfirm: true }
  ? (string extends keyof Parameters ? unknown : Parameters) & {
      confirm?: boolean;
      dry_run?: boolean;
    }
  : Parameters;

/** The entry for a command in the `Commands` type. */
export type CommandTypes<Command> =
  Command extends CommandDefinition<infer Args, infer Result>
    ? { parameters: Gated<Command, z.input<Args>>; result: Awaited<Result> }
    : Command extends BuiltInSpec<infer Args, infer Result>
      ? { parameters: z.input<Args>; result: Result }
      : never;
