import { z } from "zod";
import { declare } from "../command.ts";
import type { Envelope } from "../envelope.ts";
import { gateParameters } from "../gate.ts";
import { LIMITS } from "../limits.ts";
import { type Identity, target } from "./target.ts";

const tags = ["gameobjects"];

export const createGameobject = declare<Identity>()({
  name: "create_gameobject",
  description: "Add an empty Container, or an instance of a registered type, to the scene.",
  tags,
  undoable: true,
  args: () =>
    z.object({
      label: z.string().trim().optional().describe("The new object's label"),
      parent: target().optional().describe("Where to add it. Default: the stage."),
      type: z.string().trim().default("Container").describe("Container, or a registered type"),
    }),
});

export const setParent = declare<Identity>()({
  name: "set_parent",
  description: "Make an object the last child of another.",
  tags,
  undoable: true,
  args: () =>
    z.object({
      target: target().describe("The object to move"),
      parent: target().describe('Its new parent; "/" is the stage'),
      world_position_stays: z
        .boolean()
        .default(true)
        .describe("Keep its place on the screen. False keeps its own x, y, scale and rotation."),
    }),
});

export const deleteGameobject = declare<{ deleted: Identity }>()({
  name: "delete_gameobject",
  description: "Take an object and its children out of the scene. undo puts them back.",
  tags,
  undoable: true,
  args: () => z.object({ target: target().describe("The object to delete") }),
});

export interface HistorySize {
  undoSteps: number;
  redoSteps: number;
}

export const undo = declare<{ undone: string | null } & HistorySize>()({
  name: "undo",
  description: "Take back the last command that edited the game.",
  tags: ["editor"],
  args: () => z.object({}),
});

export const redo = declare<{ redone: string | null } & HistorySize>()({
  name: "redo",
  description: "Apply again what undo took back.",
  tags: ["editor"],
  args: () => z.object({}),
});

export interface TimeSettings {
  timeScale: number;
  fixedDeltaTime: number;
}

function between({ min, max }: { min: number; max: number }): z.ZodNumber {
  const range = `Expected a number from ${min} to ${max}.`;
  return z.number().min(min, range).max(max, range);
}

export const setTimeSettings = declare<{
  dryRun: boolean;
  settings: TimeSettings;
  previous: TimeSettings;
}>()({
  name: "set_time_settings",
  description: "Change the speed of game time, or the length of a stepped frame.",
  tags: ["settings/time"],
  requiresConfirm: true,
  undoable: true,
  keepsPicture: true,
  recorded: true,
  args: () =>
    z.object({
      settings: z
        .object({
          timeScale: between(LIMITS.timeScale)
            .optional()
            .describe("1 is real time, and 0.5 half speed"),
          fixedDeltaTime: between(LIMITS.fixedDeltaTimeS)
            .optional()
            .describe("Seconds in a stepped frame"),
        })
        .default({})
        .describe("What to change; the rest stays as it is"),
      ...gateParameters(),
    }),
});

export type OperationOutcome = { id?: string; command: string } & (
  | Envelope
  | { success?: undefined; skipped: true }
);

export interface BatchResult {
  frame: number;
  /** One for each operation, in order. A failed batch has this result in its `details`. */
  results: OperationOutcome[];
  dryRun?: true;
  /** The transaction failed, and its edits were undone. */
  rolledBack?: true;
}

const count = `A batch takes 1 to ${LIMITS.batch.operations} operations.`;

export const batch = declare<BatchResult>()({
  name: "batch",
  description: "Run several commands with no frame in between, as one undo step.",
  tags: ["batch"],
  // Each of its operations says for itself whether it changed the picture.
  keepsPicture: true,
  recorded: true,
  args: () =>
    z.object({
      operations: z
        .array(
          z.object({
            id: z.string().optional().describe("A name by which later operations read its result"),
            command: z.string().describe("The command's name"),
            params: z
              .record(z.string(), z.unknown())
              .default({})
              .describe("Its parameters. A whole string $id.path or $0.path is an earlier result."),
          }),
        )
        .min(1, count)
        .max(LIMITS.batch.operations, count)
        .describe("The commands to run, in order"),
      transactional: z.boolean().default(true).describe("Undo them all if one fails"),
      on_error: z
        .enum(["abort", "continue"])
        .default("abort")
        .describe("Whether the rest still run"),
      dry_run: z.boolean().default(false).describe("Check the operations and run none"),
    }),
});
