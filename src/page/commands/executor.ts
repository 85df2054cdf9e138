import { parseParameters } from "../../common/parameters.ts";
import type { CommandContext, Edit, HandlerContext } from "../../protocol/command.ts";
import { Signal } from "../../util/signal.ts";
import { forGame } from "../platform/for-game.ts";
import { isDryRun } from "./confirm-gate.ts";
import { History, replay } from "./history.ts";
import type { RegisteredCommand, Registry } from "./registry.ts";
import { whenSettled } from "./when-settled.ts";

interface ExecutorParts {
  registry: Registry;
  /** Emitted when a command may have changed what the game would draw. */
  sceneChanged: Signal;
  /** Turns the result of a game's command into plain JSON. */
  serialize(result: unknown): unknown;
}

export interface Execution {
  spec: RegisteredCommand["spec"];
  parameters: unknown;
  isBuiltIn: boolean;
  isInBatch: boolean;
  /** Add to it to hear of the command's end. */
  ended: ((thrown?: unknown) => void)[];
}

/** Validates one command, applies its policy and calls its handler. */
export class Executor {
  readonly history = new History();
  /** A command has been checked, and its handler is about to be called. */
  readonly starting = new Signal<Execution>();
  readonly #parts: ExecutorParts;

  constructor(parts: ExecutorParts) {
    this.#parts = parts;
  }

  /**
   * Runs one command. The result is a promise only if the handler's is. Its edits become an undo
   * step, unless `collector` is given to take them.
   */
  execute(name: string, parameters: unknown, context: CommandContext, collector?: Edit[]): unknown {
    const { registry, sceneChanged, serialize } = this.#parts;
    const { spec, handler, preview, lifetime } = registry.get(name);
    const parsed = parseParameters(spec.name, spec.args, parameters);
    const dryRun = isDryRun(spec, parsed);
    const given = lifetime === "builtIn" ? parsed : forGame(parsed);
    const describe = (): unknown =>
      preview ? preview(given) : { dryRun, command: spec.name, parameters: parsed };
    const { generation } = this.history;
    const edits = collector ?? [];
    const noteChange = (): void =>
      dryRun || spec.readOnly || spec.keepsPicture ? undefined : sceneChanged.emit();
    const ended: Execution["ended"] = [];
    const [isBuiltIn, isInBatch] = [lifetime === "builtIn", collector !== undefined];
    if (!dryRun)
      this.starting.emit({
        spec,
        parameters: isBuiltIn ? parsed : parameters,
        isBuiltIn,
        isInBatch,
        ended,
      });
    return whenSettled(
      dryRun ? describe : (): unknown => handler(given, recording(context, edits)),
      (result) => {
        if (!collector) this.history.add(spec.name, edits, generation);
        noteChange();
        for (const listener of ended) listener();
        return lifetime === "builtIn" ? result : serialize(result);
      },
      (thrown) => {
        const problem = replay(edits.splice(0), "undo");
        if (problem !== undefined) context.warn(`Not all of its edits could be undone: ${problem}`);
        noteChange();
        for (const listener of ended) listener(thrown);
        throw thrown;
      },
    );
  }
}

function recording(context: CommandContext, edits: Edit[]): HandlerContext {
  return {
    get signal(): AbortSignal {
      return context.signal;
    },
    progress: context.progress,
    warn: context.warn,
    recordUndo: (edit) => {
      if (typeof edit?.undo !== "function" || typeof edit.redo !== "function") {
        throw new TypeError("recordUndo needs two functions: { undo, redo }.");
      }
      edits.push(edit);
    },
  };
}
