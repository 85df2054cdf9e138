import { parseParameters } from "../../common/parameters.ts";
import type { CommandContext, Edit } from "../../protocol/command.ts";
import { CommandError } from "../../protocol/command-error.ts";
import { type BatchResult, batch, type OperationOutcome } from "../../protocol/commands/edits.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { Signal } from "../../util/signal.ts";
import type { Clock } from "../clock/clock.ts";
import type { Executor } from "../commands/executor.ts";
import { replay } from "../commands/history.ts";
import type { Registry } from "../commands/registry.ts";
import type { Scene } from "../scene/scene.ts";
import { failureFromThrown } from "../values/thrown.ts";
import { checkBatch, checkBatchable, type Operation, sourceOf } from "./batch-check.ts";
import { badReference, follow, replaceReferences } from "./references.ts";

export function addBatch(
  registry: Registry,
  executor: Executor,
  { clock, scene, sceneChanged }: { clock: Clock; scene: Scene; sceneChanged: Signal },
): void {
  registry.addBuiltIn(batch, async ({ operations, transactional, on_error, dry_run }, context) => {
    checkBatch(registry, operations, transactional);
    const results: OperationOutcome[] = operations.map(({ id, command }) => ({
      id,
      command,
      skipped: true,
    }));
    const result: BatchResult = { frame: clock.frames.count, results };
    if (dry_run) return { ...result, dryRun: true as const };

    const { generation } = executor.history;
    const edits: Edit[] = [];
    const release = clock.hold();
    try {
      for (const [index, operation] of operations.entries()) {
        if (context.signal.aborted) break;
        const { id, command } = operation;
        try {
          const parameters = withReferencesResolved(operation, results.slice(0, index));
          const { spec } = registry.get(command);
          checkBatchable(spec, parseParameters(spec.name, spec.args, parameters), transactional);
          const value = await runOperation(executor, command, parameters, context, edits);
          results[index] = { id, command, success: true, result: value ?? null };
        } catch (thrown) {
          results[index] = { ...failureFromThrown(thrown, scene), id, command };
          if (on_error === "abort") break;
        }
      }
      const failed = context.signal.aborted || results.some(({ success }) => !success);
      if (!failed || !transactional) executor.history.add(batch.name, edits, generation);
      if (!failed) return result;
      if (!transactional) throw failure(result, "Nothing was undone.");
      const problem = replay(edits, "undo");
      if (edits.length > 0) sceneChanged.emit();
      if (problem !== undefined) throw failure(result, `Not all of it could be undone: ${problem}`);
      throw failure({ ...result, rolledBack: true }, "The transaction was undone.");
    } finally {
      release();
    }
  });
}

function withReferencesResolved({ params }: Operation, earlier: OperationOutcome[]): unknown {
  return replaceReferences(params, (reference) => {
    const outcome = earlier[sourceOf(reference, earlier)];
    if (!outcome?.success) throw badReference(reference.text, "reads an operation that failed.");
    return structuredClone(follow(outcome.result, reference));
  });
}

/** Runs one operation, and gives up on it when the batch is aborted or it takes too long. */
function runOperation(
  executor: Executor,
  command: string,
  parameters: unknown,
  { signal, progress, warn }: CommandContext,
  edits: Edit[],
): unknown {
  const controller = new AbortController();
  const own: Edit[] = [];
  const context = { signal: controller.signal, progress, warn };
  const running = executor.execute(command, parameters, context, own);
  return new Promise((resolve, reject) => {
    const giveUp = (code: string, message: string): void => {
      controller.abort();
      reject(new CommandError(code, message));
    };
    const cancel = (): void => giveUp("canceled", "The batch was canceled.");
    const late = `${command} took over ${LIMITS.batch.operationMs} ms, the limit in a batch. The game's timers and frames stand still there.`;
    const timer = setTimeout(() => giveUp("timeout", late), LIMITS.batch.operationMs);
    signal.addEventListener("abort", cancel);
    const finish = (): void => {
      clearTimeout(timer);
      signal.removeEventListener("abort", cancel);
      for (const edit of own.splice(0)) edits.push(edit);
    };
    controller.signal.addEventListener("abort", finish);
    // One that ignores its signal may go on editing when the batch is over.
    const undoLate = (): unknown => replay(own.splice(0), "undo");
    Promise.resolve(running)
      .finally(() => (controller.signal.aborted ? undoLate() : finish()))
      .then(resolve, reject);
  });
}

function failure(result: BatchResult, aftermath: string): CommandError {
  const index = result.results.findIndex(({ success }) => success === false);
  const first = result.results[index];
  const cause =
    first?.success === false
      ? `Operation ${index} (${first.command}) failed: ${first.error}`
      : "The batch was canceled.";
  return new CommandError("batch_failed", `${cause} ${aftermath}`, result);
}
