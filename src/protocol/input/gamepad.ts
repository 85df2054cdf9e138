import { z } from "zod";
import { lazily } from "../../util/lazily.ts";
import { LIMITS } from "../limits.ts";
import { frameCount } from "./actions.ts";

/** In the order of the browser's standard mapping. */
export const GAMEPAD_BUTTONS = [
  ...["A", "B", "X", "Y", "LB", "RB", "LT", "RT", "Back", "Start", "LS", "RS"],
  ...["Up", "Down", "Left", "Right", "Home"],
] as const;
export const GAMEPAD_AXES = 4;

const ACTIONS = ["press", "down", "up", "connect", "disconnect"] as const;

export const gamepadFields = lazily(() => ({
  button: z
    .union([
      z
        .int()
        .min(0)
        .max(GAMEPAD_BUTTONS.length - 1),
      z.enum(GAMEPAD_BUTTONS),
    ])
    .optional()
    .describe("A button of the standard mapping, by name or by index"),
  action: z
    .enum(ACTIONS)
    .default("press")
    .describe("press is down, then up. A pad connects by itself when first used."),
  frames: frameCount()
    .min(1)
    .optional()
    .describe("How many frames a button (default 1) or the axes (default: until changed) are held"),
  axes: z
    .array(z.number().min(-1).max(1))
    .max(GAMEPAD_AXES)
    .optional()
    .describe("The left stick's x and y, then the right's, from -1 to 1. Any left out are 0."),
  value: z.number().min(0).max(1).optional().describe("How far a trigger goes down. Default: 1."),
  pad: z
    .int()
    .min(0)
    .max(LIMITS.input.gamepads - 1)
    .optional()
    .describe("Which gamepad. Default: 0."),
}));

export type GamepadAction = z.output<z.ZodObject<ReturnType<typeof gamepadFields>>>;

export function problemWithGamepadAction(given: GamepadAction): string | undefined {
  const { action, button, axes, frames, value } = given;
  if (action === "connect" || action === "disconnect") {
    const hasMore = (button ?? axes ?? frames ?? value) !== undefined;
    return hasMore ? `"${action}" takes nothing but pad.` : undefined;
  }
  if (button === undefined && !axes) return 'Give a button, such as "A", or axes, such as [1, 0].';
  if (button === undefined && (action !== "press" || value !== undefined))
    return "down, up and value need a button. To let go of the sticks, give axes: [0, 0].";
  return frames !== undefined && action !== "press"
    ? `frames does not apply to "${action}". To hold a button for some frames, use "press".`
    : undefined;
}

/** For how many frames it is held. 0 if it stays as it is set. */
export function heldFrames({ action, button, frames }: GamepadAction): number {
  return frames ?? (action === "press" && button !== undefined ? 1 : 0);
}
