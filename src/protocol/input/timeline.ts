import { z } from "zod";
import { lazily } from "../../util/lazily.ts";
import { allowanceMs, type Schedule } from "../command.ts";
import type { Target } from "../commands/target.ts";
import { LIMITS } from "../limits.ts";
import {
  frameCount,
  isPoint,
  KEY_ACTIONS,
  type KeyAction,
  keyFields,
  POINTER_ACTIONS,
  type PointerAction,
  pointerFields,
  WINDOW_STATES,
  type WindowStateName,
} from "./actions.ts";
import { type GamepadAction, gamepadFields, heldFrames } from "./gamepad.ts";
import {
  type ControlChange,
  control,
  type PhysicalKey,
  physicalKey,
  type Resize,
  resize,
  type Scroll,
  scroll,
} from "./page-events.ts";

export const TIMELINE_VERSION = 1;
export const DRAG_FRAMES = 10;

const event = lazily(() =>
  z.object({
    frame: frameCount().min(0, "A frame is 0 or more."),
    key: keyFields().key.optional(),
    ...pointerFields(),
    gamepad: z.object(gamepadFields()).optional(),
    keyboard: physicalKey().optional(),
    control: control().optional(),
    scroll: scroll().optional(),
    resize: resize().optional(),
    window: z.enum(WINDOW_STATES).optional(),
    action: z
      .enum([
        ...new Set([...KEY_ACTIONS, ...POINTER_ACTIONS, "release" as const, "leave" as const]),
      ])
      .optional(),
  }),
);

export const timeline = lazily(() =>
  z.object({
    version: z.literal(TIMELINE_VERSION),
    absolute: z.boolean().optional(),
    end: z.int().min(0).optional(),
    truncated: z.boolean().optional(),
    events: z.array(event()),
  }),
);

export type TimelineEvent = z.input<ReturnType<typeof event>>;
export type CheckedEvent = z.output<ReturnType<typeof event>>;
export type Timeline = z.input<ReturnType<typeof timeline>>;

export type Action =
  | ({ device: "keyboard" } & KeyAction)
  | ({ device: "pointer" } & PointerAction)
  | ({ device: "gamepad" } & GamepadAction)
  | { device: "window"; action: WindowStateName }
  | { device: "physical-key"; action: "set"; keyboard: PhysicalKey }
  | { device: "control"; action: "set"; control: ControlChange }
  | { device: "scroll"; action: "set"; scroll: Scroll }
  | { device: "resize"; action: "set"; resize: Resize }
  | { device: "all"; action: "release" | "leave" };

/** An action and the frame on which it starts. `name` is how an error refers to it. */
export type TimedAction = Action & { frame: number; name?: string };

/** A timeline that has been checked whole. Its actions are in the order in which they were written. */
export interface ParsedTimeline {
  actions: TimedAction[];
  absolute?: boolean;
  end?: number;
}

export function targetsOf(action: Action): Target[] {
  if (action.device !== "pointer") return [];
  return [action.target, action.to].flatMap((place) =>
    place === undefined || isPoint(place) ? [] : [place],
  );
}

export function charactersOf(text: string): string[] {
  return [...text.replace(/\r\n?/g, "\n")];
}

/** How many frames after its first event its last one lands. */
export function lengthOf(action: Action): number {
  if (action.device === "gamepad") return heldFrames(action);
  switch (action.action) {
    case "press":
    case "click":
      return action.frames ?? 1;
    case "drag":
      return (action.frames ?? DRAG_FRAMES) + 1;
    case "move":
      return (action.frames ?? 1) - 1;
    case "type":
      return charactersOf(action.key).length * ((action.frames ?? 1) + 1) - 1;
    default:
      return 0;
  }
}

export function scheduleOf({ actions, end = 0 }: ParsedTimeline): Schedule {
  let [frames, waitsS] = [end, 0];
  for (const timed of actions) {
    frames = Math.max(frames, timed.frame + lengthOf(timed));
    if (timed.device !== "pointer" || targetsOf(timed).length === 0) continue;
    waitsS += timed.timeout_s ?? LIMITS.input.timeoutS.default;
  }
  return { takesTurn: true, blocksMs: allowanceMs(frames, waitsS) };
}
