import { z } from "zod";
import { declare } from "../command.ts";
import type { Size } from "../image.ts";
import { LIMITS } from "../limits.ts";
import { condition } from "./condition.ts";
import type { Target } from "./target.ts";

/** Something that has gone wrong in the game. */
export interface Fault {
  kind: "error" | "rejection" | "nan" | "never";
  message: string;
  stack?: string;
  /** The first frame by whose end it was known. */
  frame: number;
  /** For `never`: the condition's index. */
  condition?: number;
  /** For `nan`: the object, and which of its members is no number. */
  target?: Target;
  member?: string;
}

export interface MonitorReport {
  frame: number;
  /** Set on the first call of a page load. */
  isFirst?: boolean;
  /** Those since the last call. The first call gives the errors since the page loaded. */
  faults: Fault[];
  /** What the game has now, as pairs of a name and a value: objects, places, sounds, saved data. */
  features: [name: string, value: string][];
  /** A hash that differs if something has moved. */
  motion: number;
  /** Of the canvas, or of a page that has none. */
  size: Size;
  /** Set while a game that drew frame after frame draws no more: the last frame that it drew. */
  stoppedOn?: number;
  /** For each `never` condition: why it could not be read so far, or null. */
  unread: (string | null)[];
}

export const monitorGame = declare<MonitorReport>()({
  name: "monitor_game",
  description:
    "Check each frame from now on for errors, NaN and never conditions, and get what was found.",
  tags: ["observability/console"],
  mainThreadRequired: false,
  readOnly: true,
  args: () =>
    z.object({
      never: z
        .array(condition())
        .max(LIMITS.explore.conditions)
        .optional()
        .describe("Conditions that must not hold. They replace those given before."),
    }),
});
