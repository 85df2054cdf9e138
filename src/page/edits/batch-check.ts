import type { z } from "zod";
import { failureOf } from "../../common/envelope.ts";
import { toJsonSchema } from "../../common/json-schema.ts";
import { checkParameters, parameterError } from "../../common/parameters.ts";
import type { BuiltInSpec } from "../../protocol/command.ts";
import { CommandError } from "../../protocol/command-error.ts";
import { batch, redo, undo } from "../../protocol/commands/edits.ts";
import { quote, suggest } from "../../util/text.ts";
import { isDryRun } from "../commands/confirm-gate.ts";
import type { Registry } from "../commands/registry.ts";
import { badReference, type Reference, replaceReferences } from "./references.ts";

export type Operation = z.output<typeof batch.args>["operations"][number];

const LISTED_PROBLEMS = 10;
const HISTORY_COMMANDS: readonly string[] = [batch.name, undo.name, redo.name];

/** Refuses a batch for all that can be known before it runs, with every operation's problem. */
export function checkBatch(
  registry: Registry,
  operations: Operation[],
  transactional: boolean,
): void {
  const problems = operations.flatMap((operation, index) => {
    try {
      checkOperation(
        registry.get(operation.command).spec,
        operation,
        operations.slice(0, index),
        transactional,
      );
      return [];
    } catch (thrown) {
      const { errorCode, error } = failureOf(thrown);
      return [{ index, command: operation.command, errorCode, error }];
    }
  });
  if (!problems[0]) return;
  const lines = problems
    .slice(0, LISTED_PROBLEMS)
    .map(({ index, error }) => `Operation ${index}: ${error}`);
  throw new CommandError(problems[0].errorCode, `The batch did not run. ${lines.join(" ")}`, {
    problems,
  });
}

/** The index of the operation that a reference reads. */
export function sourceOf({ text, source }: Reference, earlier: readonly { id?: string }[]): number {
  const index = /^\d+$/.test(source)
    ? Number(source)
    : earlier.findIndex(({ id }) => id === source);
  if (earlier[index]) return index;
  const advice = suggest(
    source,
    earlier.flatMap(({ id }) => id ?? []),
    "Earlier ids",
  );
  throw badReference(text, `names no earlier operation. ${advice} For a plain $, write $$.`);
}

export function checkBatchable(spec: BuiltInSpec, parsed: unknown, transactional: boolean): void {
  if (HISTORY_COMMANDS.includes(spec.name)) {
    throw new CommandError(
      "not_batchable",
      `${spec.name} cannot be part of a batch, which is one undo step itself.`,
    );
  }
  if (spec.needsFrames?.(parsed)) {
    const message = `${spec.name} needs frames, and none runs during a batch. Send it before or after.`;
    throw new CommandError("not_batchable", message);
  }
  if (isDryRun(spec, parsed) || !transactional || spec.readOnly || spec.undoable) return;
  const message = `${spec.name} cannot be undone, so it cannot be part of a transaction. Set transactional to false.`;
  throw new CommandError("not_batchable_transactional", message);
}

function checkOperation(
  spec: BuiltInSpec,
  { id, params }: Operation,
  earlier: Operation[],
  transactional: boolean,
): void {
  if (
    id !== undefined &&
    (!/^[a-z_][\w-]*$/i.test(id) || earlier.some((other) => other.id === id))
  ) {
    const message = `The id ${quote(id)} must be unique, start with a letter, and have only letters, digits, "_" and "-".`;
    throw new CommandError("invalid_parameters", message);
  }
  let referring = false;
  const plain = replaceReferences(params, (reference) => {
    sourceOf(reference, earlier);
    referring = true;
    return reference.text;
  });
  // A command that always needs frames is told so, whatever is wrong with its parameters.
  if (spec.needsFrames?.length === 0) checkBatchable(spec, plain, transactional);
  const { data = plain, problems } = checkParameters(spec.args, toJsonSchema(spec.args), plain);
  // What a reference stands for is not known yet, so its type is checked when its turn comes.
  const certain = problems.filter(
    ({ kind }) => !referring || kind === "unknown_key" || kind === "missing",
  );
  if (certain.length > 0) throw parameterError(spec.name, certain);
  checkBatchable(spec, data, transactional);
}
