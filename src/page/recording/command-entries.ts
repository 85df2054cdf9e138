import { isRecorded } from "../../protocol/command.ts";
import { batch } from "../../protocol/commands/edits.ts";
import { editorPlay } from "../../protocol/commands/play-mode.ts";
import type { Target } from "../../protocol/commands/target.ts";
import type { Execution } from "../commands/executor.ts";
import type { Scene } from "../scene/scene.ts";
import { findTargets } from "../scene/targets.ts";

interface CommandParts {
  executor: { starting: { on(listener: (execution: Execution) => void): unknown } };
  scene: Scene;
  play: { readonly mode: string };
}

/** Tells of each command that may change the game, in a form that does the same in a replay. */
export function watchCommands(
  { executor, scene, play }: CommandParts,
  record: (command: string, parameters: unknown) => void,
): void {
  let operations: object[] = [];
  executor.starting.on((execution) => {
    const { spec, isBuiltIn, isInBatch, ended } = execution;
    // To resume changes nothing that the game can see.
    if (!isRecorded(spec) || (spec.name === editorPlay.name && play.mode !== "stopped")) return;
    const given = JSON.parse(JSON.stringify(execution.parameters ?? {}));
    const parameters = isBuiltIn ? withLastingTargets(scene, given) : given;
    if (isInBatch) operations.push({ command: spec.name, params: escaped(parameters) });
    else if (spec.name !== batch.name) record(spec.name, parameters);
    else {
      // Only the operations that ran and changed something, with their references resolved.
      operations = [];
      ended.push((thrown) => {
        if (operations.length === 0 || Object(Object(thrown).details).rolledBack) return;
        record(batch.name, { operations, transactional: false, on_error: "continue" });
      });
    }
  });
}

/** Ids are given out as objects are asked about, so in a replay an object has another. */
function withLastingTargets(scene: Scene, parameters: Record<string, unknown>): object {
  const lasting = (target: Target): Target => {
    if (typeof target === "string") return target;
    const { instanceId, within, ...rest } =
      typeof target === "number" ? { instanceId: target, within: undefined } : target;
    const [object] = instanceId === undefined ? [] : findTargets(scene, instanceId);
    const globalId = object && scene.identityOf(object).globalId;
    return {
      ...rest,
      ...(globalId ? { globalId } : { instanceId }),
      within: within && lasting(within),
    };
  };
  const targets = ["target", "parent"].filter((key) => parameters[key] !== undefined);
  return {
    ...parameters,
    ...Object.fromEntries(targets.map((key) => [key, lasting(parameters[key] as Target)])),
  };
}

/** A batch takes a text that starts with `$` for a reference. */
function escaped(parameters: unknown): unknown {
  return JSON.parse(JSON.stringify(parameters), (_, value) =>
    typeof value === "string" && value.startsWith("$") ? `$${value}` : value,
  );
}
