import { z } from "zod";
import { lazily } from "../../util/lazily.ts";
import { type Target, target } from "../commands/target.ts";
import { LIMITS } from "../limits.ts";
import { problemWithKeys } from "./keys.ts";

/** CSS pixels from the canvas's top left, unless said otherwise. */
export interface Point {
  x: number;
  y: number;
}

export const KEY_ACTIONS = ["press", "down", "up", "type"] as const;
export const POINTER_ACTIONS = ["click", "move", "down", "up", "drag", "wheel"] as const;
export const BUTTONS = ["left", "middle", "right"] as const;

export const WINDOW_STATES = ["hidden", "visible", "blurred", "focused"] as const;

export type WindowStateName = (typeof WINDOW_STATES)[number];
export type Button = (typeof BUTTONS)[number];

const { frames: mostFrames, timeoutS, fingers } = LIMITS.input;

export const frameCount = lazily(() =>
  z.int().max(mostFrames, `The limit is ${mostFrames} frames.`),
);

const pointFields = lazily(() => ({
  x: z.number().optional().describe("CSS pixels from the canvas's left edge"),
  y: z.number().optional().describe("CSS pixels from the canvas's top edge"),
}));

const offset = lazily(() => z.object({ x: z.number(), y: z.number() }));

/** A point and a target are both objects, so a target's keys are checked by `pointerAction`. */
const destination = lazily(
  () =>
    z.union([z.int(), z.string(), z.looseObject(pointFields())], {
      error: "Expected a point, { x, y }, or a target.",
    }) as z.ZodType<Point | Target, Point | Target>,
);

export const keyFields = lazily(() => ({
  key: z
    .string()
    .describe("A DOM code name (Space, KeyW), a character, a chord (Shift+KeyW), or text to type"),
  action: z.enum(KEY_ACTIONS).default("press").describe("press is down, then up"),
  frames: frameCount().min(1).optional().describe("How many frames a press lasts. Default: 1."),
}));

export const pointerFields = lazily(() => ({
  ...pointFields(),
  action: z
    .enum(POINTER_ACTIONS)
    .optional()
    .describe("Default: click (down, then up), or move with dx or dy"),
  target: target().optional().describe("Instead of x and y: wait until this object can be hit"),
  to: destination().optional().describe("Where a drag ends: x,y or { x, y }, or a target"),
  button: z.enum(BUTTONS).optional().describe("Default: left"),
  pointer_type: z.enum(["mouse", "touch"]).optional().describe("Default: mouse"),
  frames: frameCount()
    .min(1)
    .optional()
    .describe("How many frames a click is held (default 1) or a drag moves (default 10)"),
  delta_x: z.number().optional().describe("Pixels that the wheel scrolls to the right"),
  delta_y: z.number().optional().describe("Pixels that the wheel scrolls down"),
  finger: z
    .int()
    .min(0)
    .max(fingers - 1)
    .optional()
    .describe("Which finger, for several touches at once. Default: 0."),
  timeout_s: z
    .number()
    .min(0)
    .max(timeoutS.max, `An action waits at most ${timeoutS.max} s.`)
    .optional()
    .describe(`Seconds to wait for a target. Default: ${timeoutS.default}.`),
  force: z.boolean().optional().describe("Act on a target even if it moves or is not hit"),
  position: offset().optional().describe("Where on target: pixels from its box's top left"),
  to_position: offset().optional().describe("The same for a target in to"),
  dx: z
    .number()
    .optional()
    .describe("Pixels that a move or a drag goes to the right, as under pointer lock"),
  dy: z.number().optional().describe("Pixels that it goes down"),
}));

export type KeyAction = z.output<z.ZodObject<ReturnType<typeof keyFields>>>;
export type PointerParameters = z.output<z.ZodObject<ReturnType<typeof pointerFields>>>;
export type PointerAction = PointerParameters & { action: (typeof POINTER_ACTIONS)[number] };

/** A move by `dx` and `dy`, from where the mouse is. */
export function isRelative({ action = "move", dx, dy }: PointerParameters): boolean {
  return action === "move" && (dx ?? dy) !== undefined;
}

export function withDefaultAction(given: PointerParameters): PointerAction {
  return { ...given, action: given.action ?? (isRelative(given) ? "move" : "click") };
}

export function isPoint(place: Point | Target): place is Point {
  return typeof place === "object" && ("x" in place || "y" in place);
}

export function problemWithKeyAction({ key, action, frames }: KeyAction): string | undefined {
  if (frames !== undefined && (action === "down" || action === "up")) {
    return `frames does not apply to "${action}". To hold a key for some frames, use "press".`;
  }
  if (action !== "type") return problemWithKeys(key);
  return key === "" ? "There is no text to type; give it in key." : undefined;
}

export function problemWithPointerAction(given: PointerParameters): string | undefined {
  const { action, x, y, target, to, pointer_type, delta_x, delta_y } = withDefaultAction(given);
  const relative = isRelative(given);
  const isTouch = pointer_type === "touch";
  const hasPlace = x !== undefined || target !== undefined;
  const hasDelta = delta_x !== undefined || delta_y !== undefined;
  const hasOffset = given.dx !== undefined || given.dy !== undefined;
  const end = to !== undefined && isPoint(to) ? to : undefined;
  const rules: [broken: boolean, problem: string][] = [
    [(x === undefined) !== (y === undefined), "Give both x and y."],
    [x !== undefined && target !== undefined, "Give x and y, or a target, not both."],
    [relative && hasPlace, "Give dx and dy, or a place, not both."],
    [relative && isTouch, "A touch cannot move by dx and dy; use a drag."],
    [
      !hasPlace && !relative && ["click", "move", "drag"].includes(action),
      `A ${action} needs x and y, or a target.`,
    ],
    [
      action === "drag" && to === undefined && !hasOffset,
      "A drag needs to: { x, y } or a target. Or give dx and dy.",
    ],
    [hasOffset && to !== undefined, "Give to, or dx and dy, not both."],
    [hasOffset && !relative && action !== "drag", 'dx and dy apply to "move" and "drag" alone.'],
    [given.position !== undefined && target === undefined, "position needs a target."],
    [
      given.to_position !== undefined && (to === undefined || end !== undefined),
      "to_position needs a target in to.",
    ],
    [action !== "drag" && to !== undefined, 'to applies to action "drag" alone.'],
    [
      end !== undefined && Object.keys(end).sort().join() !== "x,y",
      "A point in to has x and y, and nothing else.",
    ],
    [action === "wheel" && !hasDelta, "A wheel needs delta_y or delta_x, in pixels."],
    [action !== "wheel" && hasDelta, 'delta_x and delta_y apply to action "wheel" alone.'],
    [
      given.frames !== undefined && !relative && action !== "click" && action !== "drag",
      'frames applies to "click", "drag" and a move by dx and dy alone.',
    ],
    [isTouch && action === "wheel", "A touch has no wheel; use a drag."],
    [isTouch && (given.button ?? "left") !== "left", "A touch has no buttons; drop button."],
    [!isTouch && given.finger !== undefined, 'finger needs pointer_type "touch".'],
  ];
  return rules.find(([broken]) => broken)?.[1];
}

/** Makes a `superRefine` callback of a function that names a problem. */
export function refusing<Value>(
  problemWith: (value: Value) => string | undefined,
): (value: Value, context: z.RefinementCtx) => void {
  return (value, context) => {
    const problem = problemWith(value);
    if (problem) context.addIssue(problem);
  };
}
