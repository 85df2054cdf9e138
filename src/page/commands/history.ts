import type { Edit } from "../../protocol/command.ts";
import { CommandError, messageOf } from "../../protocol/command-error.ts";
import type { HistorySize } from "../../protocol/commands/edits.ts";
import { LIMITS } from "../../protocol/limits.ts";

interface Step {
  command: string;
  edits: readonly Edit[];
}

/** The edits that commands have made, one step for each command. */
export class History {
  /** Goes up when the history is cleared. Edits begun before that are of a scene that is gone. */
  generation = 0;
  #done: Step[] = [];
  #undone: Step[] = [];

  get size(): HistorySize {
    return { undoSteps: this.#done.length, redoSteps: this.#undone.length };
  }

  add(command: string, edits: readonly Edit[], generation: number): void {
    if (edits.length === 0 || generation !== this.generation) return;
    if (this.#done.push({ command, edits }) > LIMITS.undoSteps) this.#done.shift();
    this.#undone = [];
  }

  clear(): void {
    this.generation++;
    this.#done = [];
    this.#undone = [];
  }

  /** Returns the name of the step's command, or null if there is no step. */
  move(direction: keyof Edit): string | null {
    const [from, to] =
      direction === "undo" ? [this.#done, this.#undone] : [this.#undone, this.#done];
    const step = from.pop();
    if (!step) return null;
    const problem = replay(step.edits, direction);
    if (problem !== undefined) {
      const message = `Could not ${direction} all of ${step.command}, so that step was dropped: ${problem}`;
      throw new CommandError(`${direction}_failed`, message, this.size);
    }
    to.push(step);
    return step.command;
  }
}

/** One edit that fails does not keep the others from their turn. Returns the first problem. */
export function replay(edits: readonly Edit[], direction: keyof Edit): string | undefined {
  let problem: string | undefined;
  for (const edit of direction === "undo" ? [...edits].reverse() : edits) {
    try {
      edit[direction]();
    } catch (thrown) {
      problem ??= messageOf(thrown);
    }
  }
  return problem;
}
