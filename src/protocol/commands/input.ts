import { z } from "zod";
import { lazily } from "../../util/lazily.ts";
import { declare } from "../command.ts";
import {
  keyFields,
  pointerFields,
  problemWithKeyAction,
  problemWithPointerAction,
  refusing,
  WINDOW_STATES,
  withDefaultAction,
} from "../input/actions.ts";
import { gamepadFields, problemWithGamepadAction } from "../input/gamepad.ts";
import { scheduleOf, type Timeline } from "../input/timeline.ts";
import type { Identity } from "./target.ts";

export interface InputResult {
  /** The first frame that saw the input. */
  frame: number;
  /** The last frame that ran: for a press, the first to see the key up again. */
  endFrame: number;
  /** A wait paused the game on `endFrame`, which cut the input short. */
  interrupted?: true;
  /** The game reloaded its page or went to another of its own. The frames are the old page's. */
  reloaded?: true;
}

export interface PointerResult extends InputResult {
  /** Where it began, in CSS pixels from the canvas's top left. */
  x: number;
  y: number;
  target?: Identity;
}

export interface TimelineResult extends Omit<InputResult, "frame"> {
  /** The frame on which each event landed, in the order given. Null for one that was not played. */
  frames: (number | null)[];
}

const tags = ["runtime/input"];
const playsInput = { tags, keepsPicture: true, needsFrames: (): boolean => true };

export const simulateKey = declare<InputResult>()({
  name: "simulate_key",
  description: "Press, hold or release a key, or type text, on a known frame.",
  ...playsInput,
  args: () => z.object(keyFields()).superRefine(refusing(problemWithKeyAction)),
  schedule: (action) => scheduleOf({ actions: [{ device: "keyboard", frame: 0, ...action }] }),
});

export const simulatePointer = declare<PointerResult>()({
  name: "simulate_pointer",
  description: "Click, move, drag or scroll at a point, or on a target once it can be hit.",
  ...playsInput,
  args: () => z.object(pointerFields()).superRefine(refusing(problemWithPointerAction)),
  schedule: (action) =>
    scheduleOf({ actions: [{ device: "pointer", frame: 0, ...withDefaultAction(action) }] }),
});

export const simulateGamepad = declare<InputResult>()({
  name: "simulate_gamepad",
  description: "Press a gamepad's button or move its sticks, on a known frame.",
  ...playsInput,
  args: () => z.object(gamepadFields()).superRefine(refusing(problemWithGamepadAction)),
  schedule: (action) => scheduleOf({ actions: [{ device: "gamepad", frame: 0, ...action }] }),
});

export const simulateWindow = declare<InputResult>()({
  name: "simulate_window",
  description: "Make the game's tab seem hidden, visible, blurred or focused, from a known frame.",
  ...playsInput,
  args: () =>
    z.object({
      state: z.enum(WINDOW_STATES).describe("A hidden tab runs timers, but no frame callbacks"),
    }),
});

/** `readTimeline` checks the inside, so that text and objects get the same errors. */
const timeline = lazily(
  () =>
    z.union([z.string(), z.looseObject({})], {
      error: 'Expected a timeline, { "version": 1, "events": […] }, or its JSON text.',
    }) as z.ZodType<unknown, Timeline | string>,
);

/** Its schedule depends on what the timeline holds, so the worker's intake works it out. */
export const playInput = declare<TimelineResult>()({
  name: "play_input",
  description: "Play a timeline of input events, each on its own frame.",
  ...playsInput,
  args: () =>
    z.object({
      timeline: timeline().describe(
        '{ "version": 1, "events": [{ "frame": 0, "key": "Space" }] }, or its JSON text, or the answer of get_input_timeline. An event is a frame, counted from the next one, with the parameters of simulate_key or simulate_pointer, or gamepad: { … }, or window: "hidden".',
      ),
    }),
});

export const getInputTimeline = declare<Timeline>()({
  name: "get_input_timeline",
  description: "Get all input played since the page loaded, as a timeline that replays it.",
  tags,
  mainThreadRequired: false,
  readOnly: true,
  args: () => z.object({}),
});
